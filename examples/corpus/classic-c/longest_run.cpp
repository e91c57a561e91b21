#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 100001

static char buf[MAXLEN];

static int
maxrun(const char *p)
{
        const char *q;
        int res;

        res = 0;
        while (*p != '\0') {
                for (q = p; *q == *p; q++)
                        ;
                if (q - p > res)
                        res = (int)(q - p);
                p = q;
        }
        return (res);
}

int
main(void)
{
        int ncases, cno;

        if (scanf("%d", &ncases) != 1)
                exit(EXIT_FAILURE);
        cno = 0;
        while (ncases-- > 0) {
                if (scanf("%100000s", buf) != 1)
                        exit(EXIT_FAILURE);
                printf("Case #%d: %d\n", ++cno, maxrun(buf));
        }
        return (EXIT_SUCCESS);
}
