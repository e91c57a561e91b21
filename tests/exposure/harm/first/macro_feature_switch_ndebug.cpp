#define NDEBUG
#define __STDC_WANT_LIB_EXT2__ 1
#include <cassert>
#include <cstdio>
int main() { int n = 0, calls = 0; scanf("%d", &n); assert(++calls < n); printf("%d %d\n", n, calls); }
