#include <stdio.h>
#include <math.h>

#define PI 3.1415926

int main() {
    int n, i;
    double niz[500];

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++) {
        scanf("%lf", &niz[i]);
    }

    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        // Pretvaranje radijana u stepene
        double ugao = fabs(niz[i]) * 180.0 / PI;

        int stepeni = (int)ugao;
        double ostatak = (ugao - stepeni) * 60;
        int minute = (int)ostatak;
        int sekunde = (int)round((ostatak - minute) * 60);

        // Korekcija nakon zaokruživanja
        if (sekunde == 60) {
            sekunde = 0;
            minute++;
        }
        if (minute == 60) {
            minute = 0;
            stepeni++;
        }

        // Preskačemo uglove sa više od 30 sekundi
        if (sekunde > 30) {
            continue;
        }

        if (niz[i] < 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
