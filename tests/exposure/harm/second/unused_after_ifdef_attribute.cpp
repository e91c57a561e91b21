#include <cstdio>
#ifdef TRACE
#define AT_START __attribute__((constructor))
#else
#define AT_START
#endif
AT_START void banner() { puts("trace on"); }
#ifdef TRACE
__attribute__((destructor))
#endif
void goodbye() { puts("trace off"); }
int main() { puts("run"); }
