#include <stdio.h>
#include <string.h>
/* count the steps */
static int steps(int n){ int zz=0,qq;
	for(qq=0;qq<n;++qq) zz++;
	return (zz); }
int main(void){ printf("%d\n",steps(4)); return 0; }
