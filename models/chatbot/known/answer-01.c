#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

int main() {
    double uglovi[MAX];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    // Unos uglova u radijanima
    for (int i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    // Izbacivanje uglova čiji je broj sekundi veći od 30
    int k = 0;
    for (int i = 0; i < n; i++) {
        long ukupno = lround(fabs(uglovi[i]) * 180.0 / PI * 3600.0);
        if (ukupno % 60 <= 30) {
            uglovi[k++] = uglovi[i];
        }
    }
    n = k;

    // Ispis preostalih uglova
    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        long ukupno = lround(fabs(uglovi[i]) * 180.0 / PI * 3600.0);
        int stepeni = ukupno / 3600;
        int minute = (ukupno % 3600) / 60;
        int sekunde = ukupno % 60;

        if (uglovi[i] < 0 && ukupno > 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
