#include <cstdio>
#ifdef LOCAL
#define ELSE_LOG(x) else printf("skip %d\n", x);
#define TRACE(x) printf("at %d\n", x);
#else
#define ELSE_LOG(x)
#define TRACE(x)
#endif
int main() {
    int s = 0;
    for (int i = 0; i < 3; i++)
        if (i == 1) s += 10;
        ELSE_LOG(i)
    printf("%d\n", s);
}
