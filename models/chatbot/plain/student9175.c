#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

int main() {
    double niz[MAX];
    int n, i, j;
    int ukupno, stepeni, minute, sekunde;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++)
        scanf("%lf", &niz[i]);

    // U nizu zadrzavamo samo uglove sa najvise 30 sekundi
    j = 0;
    for (i = 0; i < n; i++) {
        ukupno = (int)round(fabs(niz[i]) * 180.0 / PI * 3600.0);
        sekunde = ukupno % 60;

        if (sekunde <= 30) {
            niz[j] = niz[i];
            j++;
        }
    }
    n = j;

    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        ukupno = (int)round(fabs(niz[i]) * 180.0 / PI * 3600.0);

        stepeni = ukupno / 3600;   // 1 stepen = 3600 sekundi
        ukupno %= 3600;
        minute = ukupno / 60;      // 1 minuta = 60 sekundi
        sekunde = ukupno % 60;

        // Minus ispisujemo posebno zbog uglova izmedju -1 i 0 stepeni
        if (niz[i] < 0)
            printf("-");

        printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
