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
struct msg { char kind; int body; };
/* the peer expects exactly eight bytes */
typedef char msg_has_eight_bytes[sizeof(struct msg)==8?1:-1];
static void layout(void){ switch(0){ case 0: case sizeof(struct msg)==8: ; } }
int main(void){ printf("%d %d\n",(int)sizeof(struct msg),work(9)); return 0; }
