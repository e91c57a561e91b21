#include <stdio.h>
#include <math.h>

#define PI 3.1415926

int main() {
    double radijani[500];
    int stepeni[500], minute[500], sekunde[500];
    int n, i, j;

    // Unos broja uglova
    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    // Unos uglova u radijanima
    for (i = 0; i < n; i++) {
        scanf("%lf", &radijani[i]);
    }

    // Pretvaranje u stepene, minute i sekunde
    for (i = 0; i < n; i++) {
        double ugao = fabs(radijani[i]) * 180 / PI;

        stepeni[i] = (int)ugao;
        ugao = (ugao - stepeni[i]) * 60;
        minute[i] = (int)ugao;
        ugao = (ugao - minute[i]) * 60;
        sekunde[i] = (int)(ugao + 0.5);

        // Zaokruživanjem možemo dobiti 60 sekundi ili 60 minuta
        if (sekunde[i] == 60) {
            sekunde[i] = 0;
            minute[i]++;
        }
        if (minute[i] == 60) {
            minute[i] = 0;
            stepeni[i]++;
        }
    }

    // Izbacivanje uglova sa više od 30 sekundi
    for (i = 0; i < n; i++) {
        if (sekunde[i] > 30) {
            for (j = i; j < n - 1; j++) {
                radijani[j] = radijani[j + 1];
                stepeni[j] = stepeni[j + 1];
                minute[j] = minute[j + 1];
                sekunde[j] = sekunde[j + 1];
            }
            n--;
            i--; // ponovo provjeravamo istu poziciju
        }
    }

    // Ispis rezultata
    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        if (radijani[i] < 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", stepeni[i], minute[i], sekunde[i]);
    }

    return 0;
}
