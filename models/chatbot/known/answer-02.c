#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX_UGLOVA 500

typedef struct {
    int negativan;
    int stepeni;
    int minute;
    int sekunde;
} Ugao;

/* Pretvara ugao iz radijana u stepene, minute i sekunde */
Ugao pretvori(double radijani)
{
    Ugao u;
    long ukupno = (long)(fabs(radijani) * 180.0 / PI * 3600.0 + 0.5);

    u.negativan = (radijani < 0 && ukupno != 0);
    u.stepeni = (int)(ukupno / 3600);
    u.minute = (int)((ukupno % 3600) / 60);
    u.sekunde = (int)(ukupno % 60);

    return u;
}

int main(void)
{
    Ugao uglovi[MAX_UGLOVA];
    int n, i, broj = 0;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++) {
        double radijani;
        scanf("%lf", &radijani);

        Ugao u = pretvori(radijani);
        if (u.sekunde <= 30)
            uglovi[broj++] = u;
    }

    printf("Uglovi su:\n");
    for (i = 0; i < broj; i++) {
        printf("%s%d stepeni %d minuta %d sekundi\n", uglovi[i].negativan ? "-" : "",
               uglovi[i].stepeni, uglovi[i].minute, uglovi[i].sekunde);
    }

    return 0;
}
