#include <stdio.h>

#define PI 3.1415926

int main() {
    double uglovi[500];   // uglovi u radijanima
    double ugao;          // trenutni ugao u stepenima
    double ostatak;       // decimalni dio koji još nismo obradili
    int stepeni, minute, sekunde;
    int negativan;
    int n, i;

    // 1. korak: pitamo korisnika koliko ima uglova
    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    // 2. korak: učitavamo uglove u niz
    for (i = 0; i < n; i++) {
        scanf("%lf", &uglovi[i]);
    }

    printf("Uglovi su:\n");

    // 3. korak: obrađujemo jedan po jedan ugao
    for (i = 0; i < n; i++) {
        ugao = uglovi[i] * 180 / PI;

        // Lakše je računati s pozitivnim brojem, pa zapamtimo predznak
        negativan = 0;
        if (ugao < 0) {
            negativan = 1;
            ugao = -ugao;
        }

        // Cijeli dio su stepeni, a od ostatka dobijamo minute i sekunde
        stepeni = (int)ugao;
        ostatak = (ugao - stepeni) * 60;
        minute = (int)ostatak;
        ostatak = (ostatak - minute) * 60;
        sekunde = (int)(ostatak + 0.5);

        // 60 sekundi je jedna minuta
        if (sekunde == 60) {
            sekunde = 0;
            minute = minute + 1;
        }

        // 60 minuta je jedan stepen
        if (minute == 60) {
            minute = 0;
            stepeni = stepeni + 1;
        }

        // Ispisujemo samo uglove koji imaju najviše 30 sekundi
        if (sekunde <= 30) {
            if (negativan == 1) {
                printf("-");
            }
            printf("%d stepeni %d minuta %d sekundi\n", stepeni, minute, sekunde);
        }
    }

    return 0;
}
