#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI 3.1415926

int main() {
    int uglovi[500];
    int n, i, j;
    double rad;

    do {
        printf("Unesite broj uglova: ");
        scanf("%d", &n);
    } while (n < 0 || n > 500);

    /* Unos uglova i pretvaranje u sekunde */
    for (i = 0; i < n; i++) {
        scanf("%lf", &rad);
        uglovi[i] = (int)round(rad * 180 / PI * 3600);
    }

    /* Izbacivanje elemenata pomjeranjem ostatka niza ulijevo */
    for (i = 0; i < n; i++) {
        if (abs(uglovi[i]) % 60 > 30) {
            for (j = i; j < n - 1; j++)
                uglovi[j] = uglovi[j + 1];
            n--;
            i--;
        }
    }

    /* Ispis */
    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        int s = abs(uglovi[i]);

        if (uglovi[i] < 0)
            printf("-");
        printf("%d stepeni %d minuta %d sekundi\n", s / 3600, (s % 3600) / 60, s % 60);
    }

    return 0;
}
