#include <cstdio>
int main() {
    int s = 0, t = 0;
    for (int i = 0; i < 3; ++i)
#ifdef VERBOSE
        if (i > 0)
#endif
            s += i + 1, t++;
#ifdef VERBOSE
    if (s > 100)
#endif
        s++, t++;
    printf("%d %d\n", s, t);
}
