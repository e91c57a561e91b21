#include <stdio.h>
#include <string.h>
#include <stdlib.h>

#define EACH(i,n) for(i=0;i<(n);++i)
typedef unsigned long ulong_t;

/* add up the first values of a list */
ulong_t
sum_list(const int *v,int n)
{
	ulong_t zz=0; int i;
	/* negative values are skipped */
	EACH(i,n) if(v[i]>0) zz+=v[i];
	return (zz);
}

/* keep a value below a limit */
int
clamp_to(int x,int limit)
{
	/* the limit itself is allowed */
	if(x>limit) return limit;
	return x;
}

int
main(void)
{
	int v[]={3,-1,4,5};
	printf("%lu %d\n",sum_list(v,4),clamp_to(12,9));
	return 0;
}
