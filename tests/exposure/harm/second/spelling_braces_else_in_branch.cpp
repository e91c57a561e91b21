#include <cstdio>
int main() {
    int s = 0, n = 3;
    for (int i = 0; i < n; i++)
        if (i == 1)
            s += 10;
#ifdef LOCAL
        else
            s += i;
#endif
    if (n > 1)
        if (n > 5)
            puts("big");
#ifdef LOCAL
        else
            puts("mid");
#endif
    printf("%d\n", s);
}
