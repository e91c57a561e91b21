#include <stdio.h>
#include <string.h>
#define OK(c) if(!(c)) return 1
// small sums are exact
int test_sum(void) { OK(1+2==3); return 0; }
// an empty text has no length
int test_len(void) { OK(strlen("")==0); return 0; }
