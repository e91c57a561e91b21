#include <stdio.h>
#include "proto.h"
int main(void){printf("%.1f %ld\n",mean_of(1,2),cube_of(3));}
