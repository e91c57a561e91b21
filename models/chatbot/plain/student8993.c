#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

/* Pretvara ugao iz radijana u ukupan broj sekundi (bez predznaka) */
long u_sekunde(double radijani)
{
    return (long)(fabs(radijani) * 180.0 / PI * 3600.0 + 0.5);
}

int main(void)
{
    double uglovi[MAX];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    /* Izbacivanje uglova koji imaju više od 30 sekundi */
    int k = 0;
    for (int i = 0; i < n; i++) {
        if (u_sekunde(uglovi[i]) % 60 <= 30) {
            uglovi[k++] = uglovi[i];
        }
    }
    n = k;

    /* Ispis preostalih uglova */
    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        long ukupno = u_sekunde(uglovi[i]);
        long stepeni = ukupno / 3600;
        long minute = (ukupno % 3600) / 60;
        long sekunde = ukupno % 60;

        if (uglovi[i] < 0 && ukupno > 0) {
            printf("-");
        }
        printf("%ld stepeni %ld minuta %ld sekundi\n", stepeni, minute, sekunde);
    }

    return 0;
}
