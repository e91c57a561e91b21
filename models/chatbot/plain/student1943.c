#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX_UGLOVA 500

// Rastavlja apsolutnu vrijednost ugla na stepene, minute i sekunde
void pretvori(double rad, int *st, int *min, int *sek) {
    int ukupno = (int)round(fabs(rad) * 180.0 / PI * 3600.0);

    *st = ukupno / 3600;
    *min = (ukupno % 3600) / 60;
    *sek = ukupno % 60;
}

// Izbacuje uglove sa više od 30 sekundi i vraća novu dužinu niza
int izbaci(double niz[], int n) {
    int nova_duzina = 0;

    for (int i = 0; i < n; i++) {
        int st, min, sek;
        pretvori(niz[i], &st, &min, &sek);
        if (sek <= 30) {
            niz[nova_duzina++] = niz[i];
        }
    }
    return nova_duzina;
}

// Ispisuje sve uglove iz niza
void ispisi(const double niz[], int n) {
    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        int st, min, sek;
        pretvori(niz[i], &st, &min, &sek);
        printf("%s%d stepeni %d minuta %d sekundi\n", niz[i] < 0 ? "-" : "", st, min, sek);
    }
}

int main() {
    double uglovi[MAX_UGLOVA];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    n = izbaci(uglovi, n);
    ispisi(uglovi, n);

    return 0;
}
