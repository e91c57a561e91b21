#include <stdio.h>
#include <math.h>

#define PI 3.1415926

int main(void)
{
    double ugao[500];
    int st[500], mn[500], sk[500], minus[500];
    int n, i, br = 0;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++)
        scanf("%lf", &ugao[i]);

    for (i = 0; i < n; i++) {
        double stepeni = fabs(ugao[i] * 180.0 / PI);
        int d = (int)stepeni;
        int m = (int)((stepeni - d) * 60);
        int s = (int)round(((stepeni - d) * 60 - m) * 60);

        if (s == 60) {
            s = 0;
            m++;
        }
        if (m == 60) {
            m = 0;
            d++;
        }

        if (s <= 30) {
            minus[br] = ugao[i] < 0;
            st[br] = d;
            mn[br] = m;
            sk[br] = s;
            br++;
        }
    }

    printf("Uglovi su:\n");
    for (i = 0; i < br; i++)
        printf("%s%d stepeni %d minuta %d sekundi\n", minus[i] ? "-" : "", st[i], mn[i], sk[i]);

    return 0;
}
