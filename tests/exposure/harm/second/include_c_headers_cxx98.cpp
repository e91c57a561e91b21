#include <stdio.h>
#include <stdint.h>
int main() {
    uint32_t s = 6;
    printf("%u\n", s);
    return 0;
}
