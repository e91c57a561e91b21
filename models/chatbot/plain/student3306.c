#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define KAPACITET 500

int izracunajUkupneSekunde(double ugaoURadijanima) {
    double ugaoUStepenima = fabs(ugaoURadijanima) * 180.0 / PI;
    return (int)round(ugaoUStepenima * 3600.0);
}

void ukloniElement(double niz[], int *velicina, int pozicija) {
    for (int i = pozicija; i < *velicina - 1; i++) {
        niz[i] = niz[i + 1];
    }
    (*velicina)--;
}

void ispisiUgao(double ugaoURadijanima) {
    int ukupneSekunde = izracunajUkupneSekunde(ugaoURadijanima);
    int stepeni = ukupneSekunde / 3600;
    int minute = (ukupneSekunde % 3600) / 60;
    int sekunde = ukupneSekunde % 60;

    if (ugaoURadijanima < 0 && ukupneSekunde > 0) {
        printf("-");
    }
    printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
}

int main() {
    double uglovi[KAPACITET];
    int brojUglova;

    printf("Unesite broj uglova: ");
    scanf("%d", &brojUglova);

    for (int i = 0; i < brojUglova; i++) {
        scanf("%lf", &uglovi[i]);
    }

    // Idemo od kraja kako uklanjanje ne bi preskočilo nijedan element
    for (int i = brojUglova - 1; i >= 0; i--) {
        if (izracunajUkupneSekunde(uglovi[i]) % 60 > 30) {
            ukloniElement(uglovi, &brojUglova, i);
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < brojUglova; i++) {
        ispisiUgao(uglovi[i]);
    }

    return 0;
}
