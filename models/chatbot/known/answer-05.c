#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

void pretvori_ugao(double radijani, int *stepeni, int *minute, int *sekunde) {
    int ukupno_sekundi = (int)round(fabs(radijani) * 180.0 / PI * 3600.0);

    *stepeni = ukupno_sekundi / 3600;
    *minute = (ukupno_sekundi % 3600) / 60;
    *sekunde = ukupno_sekundi % 60;
}

int main() {
    double uglovi[MAX];
    int n, stepeni, minute, sekunde;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    // Izbacivanje iz niza uz očuvanje redoslijeda
    for (int i = 0; i < n; i++) {
        pretvori_ugao(uglovi[i], &stepeni, &minute, &sekunde);
        if (sekunde > 30) {
            for (int j = i; j < n - 1; j++) {
                uglovi[j] = uglovi[j + 1];
            }
            n--;
            i--;
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        pretvori_ugao(uglovi[i], &stepeni, &minute, &sekunde);
        if (uglovi[i] < 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
