#include <cstdio>
#include <cerrno>
#define SAME(a, b) ((a) == (b))
#define EITHER(a, b) ((a) || (b))
int main() {
    int w = 2, h = 3;
    printf("%d\n", EITHER(w == 2, w == 2) + h);
}
