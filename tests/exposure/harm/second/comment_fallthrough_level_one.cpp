#include <cstdio>
int main() {
    int a = 1, b = 2;
    switch (a) {
    case 1:
        b++;
        // and then the common part
    default:
        b++;
    }
    printf("%d\n", b);
}
