#include <stdio.h>
#include "util.h"
int main(void){ printf("%u %d %d\n",mix(1),pop(255),isqrt(99)); }
