#include <cstdio>
#ifdef VERBOSE
#define IF_QUIET if (0)
#define EACH for (int k = 0; k < 2; k++)
#else
#define IF_QUIET
#define EACH
#endif
int main() {
    int s = 0, t = 0;
    IF_QUIET s++, t++;
    EACH s += 2, t += 2;
    printf("%d %d\n", s, t);
}
