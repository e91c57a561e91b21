#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

int main()
{
    int stepeni[MAX], minute[MAX], sekunde[MAX], negativan[MAX];
    int n, i, k = 0;
    double ugao;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (i = 0; i < n; i++) {
        scanf("%lf", &ugao);

        /* Ukupan broj sekundi, zaokruzen na najblizi cijeli broj */
        int ukupno = (int)(fabs(ugao) * 180 / PI * 3600 + 0.5);

        /* Pamtimo samo uglove koji imaju najvise 30 sekundi */
        if (ukupno % 60 <= 30) {
            negativan[k] = ugao < 0;
            stepeni[k] = ukupno / 3600;
            minute[k] = (ukupno % 3600) / 60;
            sekunde[k] = ukupno % 60;
            k++;
        }
    }

    printf("Uglovi su:\n");
    for (i = 0; i < k; i++) {
        if (negativan[i])
            printf("-");
        printf("%d stepeni %d minuta %d sekundi\n", stepeni[i], minute[i], sekunde[i]);
    }

    return 0;
}
