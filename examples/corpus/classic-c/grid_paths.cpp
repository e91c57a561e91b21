#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 101
#define MODULUS 1000000007L

static char buf[MAXLEN];
static long tab[MAXLEN];

static void
addrow(const char *p, long *q)
{
        long val;

        val = 0;
        while (*p != '\0') {
                val = (*p++ == '#') ? 0 : (val + *q) % MODULUS;
                *q++ = val;
        }
}

int
main(void)
{
        int ncases, cno, nrows, len;

        if (scanf("%d", &ncases) != 1)
                exit(EXIT_FAILURE);
        cno = 0;
        while (ncases-- > 0) {
                if (scanf("%d %d", &nrows, &len) != 2)
                        exit(EXIT_FAILURE);
                memset(tab, 0, sizeof tab);
                *tab = 1;
                while (nrows-- > 0) {
                        if (scanf("%100s", buf) != 1)
                                exit(EXIT_FAILURE);
                        addrow(buf, tab);
                }
                printf("Case #%d: %ld\n", ++cno, tab[len - 1]);
        }
        return (EXIT_SUCCESS);
}
