#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

struct Ugao {
    int predznak;
    int stepeni;
    int minute;
    int sekunde;
};

int main() {
    struct Ugao uglovi[MAX];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        double radijani;
        scanf("%lf", &radijani);

        int ukupnoSekundi = (int)(fabs(radijani) * 180.0 / PI * 3600.0 + 0.5);

        uglovi[i].predznak = (radijani < 0) ? -1 : 1;
        uglovi[i].stepeni = ukupnoSekundi / 3600;
        uglovi[i].minute = (ukupnoSekundi / 60) % 60;
        uglovi[i].sekunde = ukupnoSekundi % 60;
    }

    int noviN = 0;
    for (int i = 0; i < n; i++) {
        if (uglovi[i].sekunde <= 30) {
            uglovi[noviN] = uglovi[i];
            noviN++;
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < noviN; i++) {
        if (uglovi[i].predznak < 0) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n",
               uglovi[i].stepeni, uglovi[i].minute, uglovi[i].sekunde);
    }

    return 0;
}
