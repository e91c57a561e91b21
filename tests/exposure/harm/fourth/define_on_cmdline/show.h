#include <stdio.h>
#if !HAVE_SHOW
static inline void SHOW(int v){ printf("%d\n", v); }
#endif
