#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 1000001

static char buf[MAXLEN];

static int
sieve(char *p, int len)
{
        int k, res;
        long off;

        memset(p, 1, len + 1);
        res = 0;
        for (k = 2; k <= len; k++) {
                if (*(p + k) == 0)
                        continue;
                res++;
                for (off = 2L * k; off <= len; off += k)
                        *(p + off) = 0;
        }
        return (res);
}

int
main(void)
{
        int ncases, cno, len;

        if (scanf("%d", &ncases) != 1)
                exit(EXIT_FAILURE);
        cno = 0;
        while (ncases-- > 0) {
                if (scanf("%d", &len) != 1)
                        exit(EXIT_FAILURE);
                printf("Case #%d: %d\n", ++cno, sieve(buf, len));
        }
        return (EXIT_SUCCESS);
}
