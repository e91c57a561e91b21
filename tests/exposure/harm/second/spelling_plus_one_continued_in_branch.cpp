#include <cstdio>
int main() {
    int step = 0;
    step += 1
#ifdef WIDE
        + 4
#endif
        ;
    bool more = true;
    while (1
#ifdef WIDE
        & 2
#endif
        ) { more = false; break; }
    printf("%d %d\n", step, more);
}
