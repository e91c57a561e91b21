#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 100000

static long buf[MAXLEN];

static long
maxsum(const long *p, const long *end)
{
        long res, val;

        res = val = *p++;
        while (p < end) {
                if (val < 0)
                        val = 0;
                if ((val += *p++) > res)
                        res = val;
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
                printf("Case #%d: %ld\n", ++cno, maxsum(buf, p));
        }
        return (EXIT_SUCCESS);
}
