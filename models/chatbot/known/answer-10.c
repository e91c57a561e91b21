#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

// Vraća ugao izražen u sekundama, zaokružen na najbliži cijeli broj
int uSekunde(double radijani) {
    return (int)round(radijani * 180.0 / PI * 3600.0);
}

void ispisiUgao(int ukupnoSekundi) {
    if (ukupnoSekundi < 0) {
        printf("-");
        ukupnoSekundi = -ukupnoSekundi;
    }

    int stepeni = ukupnoSekundi / 3600;
    int minute = (ukupnoSekundi % 3600) / 60;
    int sekunde = ukupnoSekundi % 60;

    printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
}

int main() {
    double uglovi[MAX];
    int n, noviN = 0;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    for (int i = 0; i < n; i++) {
        if (abs(uSekunde(uglovi[i])) % 60 <= 30) {
            uglovi[noviN++] = uglovi[i];
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < noviN; i++) {
        ispisiUgao(uSekunde(uglovi[i]));
    }

    return 0;
}
