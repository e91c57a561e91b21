#include <cstdio>
__attribute__((weak)) int batch_size() { return 1; }
extern int retry_limit __attribute__((weak));
void run() { printf("%d %d\n", batch_size(), &retry_limit ? retry_limit : -1); }
