#include <stdio.h>
#include "proto.gen"
int main(void){ printf("%.1f %ld\n",rect_area(1.5,3),tri_number(4)); }
