/*
 * Pretvaranje uglova iz radijana u stepene, minute i sekunde.
 * Uglovi čiji je broj sekundi veći od 30 izbacuju se iz niza.
 */
#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI              3.1415926
#define MAX_UGLOVA      500
#define SEK_U_MINUTI    60
#define SEK_U_STEPENU   3600
#define GRANICA_SEKUNDI 30

int main(void)
{
    long sekunde[MAX_UGLOVA];
    int n, i, preostalo = 0;

    printf("Unesite broj uglova: ");
    if (scanf("%d", &n) != 1 || n < 0 || n > MAX_UGLOVA) {
        printf("Pogresan unos!\n");
        return 1;
    }

    /* Svaki ugao čuvamo kao zaokružen ukupan broj sekundi. */
    for (i = 0; i < n; i++) {
        double radijani;

        if (scanf("%lf", &radijani) != 1) {
            printf("Pogresan unos!\n");
            return 1;
        }
        sekunde[i] = lround(radijani * 180.0 / PI * SEK_U_STEPENU);
    }

    /* Filtriranje u mjestu, uz očuvanje redoslijeda. */
    for (i = 0; i < n; i++) {
        if (labs(sekunde[i]) % SEK_U_MINUTI <= GRANICA_SEKUNDI)
            sekunde[preostalo++] = sekunde[i];
    }

    printf("Uglovi su:\n");
    for (i = 0; i < preostalo; i++) {
        long aps = labs(sekunde[i]);

        printf("%s%ld stepeni %ld minuta %ld sekundi\n",
               sekunde[i] < 0 ? "-" : "",
               aps / SEK_U_STEPENU,
               aps % SEK_U_STEPENU / SEK_U_MINUTI,
               aps % SEK_U_MINUTI);
    }

    return 0;
}
