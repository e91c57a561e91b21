#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAXLEN 100001

static char buf[MAXLEN];
static char stk[MAXLEN];

static int
matched(const char *p)
{
        const char *q;
        char *sp;

        sp = stk;
        for (; *p != '\0'; p++) {
                if ((q = strchr("()[]{}", *p)) == NULL)
                        return (0);
                if (*q == '(' || *q == '[' || *q == '{')
                        *sp++ = *(q + 1);
                else if (sp == stk || *--sp != *p)
                        return (0);
        }
        return (sp == stk);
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
                printf("Case #%d: %s\n", ++cno, matched(buf) ? "YES" : "NO");
        }
        return (EXIT_SUCCESS);
}
