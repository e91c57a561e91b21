#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI 3.1415926

int main() {
    double niz[500];
    int n, i, j;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++) {
        scanf("%lf", &niz[i]);
    }

    i = 0;
    while (i < n) {
        int ukupno = (int)round(fabs(niz[i]) * 180 / PI * 3600);

        if (ukupno % 60 > 30) {
            for (j = i; j < n - 1; j++) {
                niz[j] = niz[j + 1];
            }
            n--;
        } else {
            i++;
        }
    }

    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        int ukupno = (int)round(fabs(niz[i]) * 180 / PI * 3600);
        int stepeni = ukupno / 3600;
        int minute = (ukupno % 3600) / 60;
        int sekunde = ukupno % 60;

        if (niz[i] < 0 && ukupno != 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
