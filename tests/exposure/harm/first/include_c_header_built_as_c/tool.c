#include "inc/util.h"
int main(void) { int n; Span s = {1, 9}; scanf("%d", &n); printf("%d %d %d\n", inside(s, n), first_big(), (int)strlen("abc")); return 0; }
