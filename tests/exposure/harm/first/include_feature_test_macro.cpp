#include <bit>
#include <span>
#include <stdio.h>
int main() {
#ifdef __cpp_lib_bitops
    puts("bit operations");
#endif
#if __cpp_lib_span
    puts("span");
#endif
#ifdef __cpp_lib_ranges
    puts("ranges");
#endif
    puts("end");
}
