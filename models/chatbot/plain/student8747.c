#include <stdio.h>

#define PI 3.1415926

int main()
{
    int broj_uglova;
    int broj_preostalih = 0;
    double uneseni_uglovi[500];
    int preostali_uglovi[500];
    int i;

    printf("Unesite broj uglova: ");
    scanf("%d", &broj_uglova);

    for (i = 0; i < broj_uglova; i++)
    {
        scanf("%lf", &uneseni_uglovi[i]);
    }

    for (i = 0; i < broj_uglova; i++)
    {
        double ugao_u_stepenima = uneseni_uglovi[i] * 180.0 / PI;
        int predznak = 1;
        int ukupno_sekundi;

        if (ugao_u_stepenima < 0)
        {
            predznak = -1;
            ugao_u_stepenima = -ugao_u_stepenima;
        }

        /* Jedan stepen ima 3600 sekundi; 0.5 dodajemo radi zaokruzivanja */
        ukupno_sekundi = (int)(ugao_u_stepenima * 3600 + 0.5);

        if (ukupno_sekundi % 60 <= 30)
        {
            preostali_uglovi[broj_preostalih] = predznak * ukupno_sekundi;
            broj_preostalih++;
        }
    }

    printf("Uglovi su:\n");

    for (i = 0; i < broj_preostalih; i++)
    {
        int ukupno_sekundi = preostali_uglovi[i];

        if (ukupno_sekundi < 0)
        {
            printf("-");
            ukupno_sekundi = -ukupno_sekundi;
        }

        printf("%d stepeni %d minuta %d sekundi\n",
               ukupno_sekundi / 3600, ukupno_sekundi % 3600 / 60, ukupno_sekundi % 60);
    }

    return 0;
}
