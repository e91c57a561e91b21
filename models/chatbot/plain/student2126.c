#include <stdio.h>
#define PI 3.1415926

int main() {
    int n, i;
    int ukupno, st, min, sek;
    double niz[500];
    double x;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++) {
        scanf("%lf", &niz[i]);
    }

    printf("Uglovi su:\n");

    for (i = 0; i < n; i++) {
        x = niz[i] * 180 / PI;

        if (x < 0) {
            x = -x;
        }

        ukupno = x * 3600 + 0.5;
        st = ukupno / 3600;
        min = (ukupno % 3600) / 60;
        sek = ukupno % 60;

        if (sek <= 30) {
            if (niz[i] < 0) {
                printf("-%d stepeni %d minuta %d sekundi\n", st, min, sek);
            } else {
                printf("%d stepeni %d minuta %d sekundi\n", st, min, sek);
            }
        }
    }

    return 0;
}
