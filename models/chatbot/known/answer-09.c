#include <stdio.h>

#define PI 3.1415926

int main() {
    double ugao;
    int stepeni[500], minute[500], sekunde[500], predznak[500];
    int n, i, j;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    // Unos i pretvaranje uglova
    for (i = 0; i < n; i++) {
        scanf("%lf", &ugao);

        predznak[i] = 1;
        if (ugao < 0) {
            predznak[i] = -1;
            ugao = -ugao;
        }

        ugao = ugao * 180 / PI;
        stepeni[i] = (int)ugao;
        minute[i] = (int)((ugao - stepeni[i]) * 60);
        sekunde[i] = (int)(((ugao - stepeni[i]) * 60 - minute[i]) * 60 + 0.5);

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
    j = 0;
    for (i = 0; i < n; i++) {
        if (sekunde[i] <= 30) {
            predznak[j] = predznak[i];
            stepeni[j] = stepeni[i];
            minute[j] = minute[i];
            sekunde[j] = sekunde[i];
            j++;
        }
    }
    n = j;

    // Ispis
    printf("Uglovi su:\n");
    for (i = 0; i < n; i++) {
        printf("%d stepeni %d minuta %d sekundi\n", predznak[i] * stepeni[i], minute[i], sekunde[i]);
    }

    return 0;
}
