#include <cstdio>
#ifdef STANDALONE
#define API static
#else
#define API
#endif
API int old_helper(int x) { return x + 1; }
int main() { puts("run"); }
