#include <cstdio>
#define BIT(k) (1 << (k))
#define AREA(w, h) ((w) * (h))
#define PICK(c) ((c) ? 2 : 3)
#define BOTH(a, b) ((a) && (b))
#define EITHER(a, b) ((a) || (b))
#define COUNT(a) (sizeof(a) / sizeof((a)[0]))
int main() {
    int w = 2, h = 3;
    if (PICK(w)) puts("p");
    printf("%d\n", EITHER(w, w) + BOTH(h, h));
}
