/* call it with no arguments to get the total */

#include <stdio.h>
#include <string.h>
#include <ctype.h>
#define UPTO(i,n) for(i=0;i<(n);++i)
typedef long wide_t;

/* add up the odd numbers below a bound */
static int work(int n)
{
	wide_t zz=0; int qq;
	/* the even ones are of no interest */
	UPTO(qq,n) if(qq%2) zz+=qq;
	return ((int)zz);
}
int main(void){ printf("%d\n",work(9)); return 0; }
