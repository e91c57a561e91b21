#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 100000

static long buf[MAXLEN];

static long
gcdall(const long *p, const long *end)
{
        long res, val, tmp;

        res = 0;
        while (p < end) {
                for (val = *p++; val != 0; val = tmp) {
                        tmp = res % val;
                        res = val;
                }
        }
        return (res);
}

int
main(void)
{
        int ncases, cno, len;
        long *p;

        if (scanf("%d", &ncases) != 1)
                exit(EXIT_FAILURE);
        cno = 0;
        while (ncases-- > 0) {
                if (scanf("%d", &len) != 1)
                        exit(EXIT_FAILURE);
                for (p = buf; p < buf + len; p++)
                        if (scanf("%ld", p) != 1)
                                exit(EXIT_FAILURE);
                printf("Case #%d: %ld\n", ++cno, gcdall(buf, p));
        }
        return (EXIT_SUCCESS);
}
