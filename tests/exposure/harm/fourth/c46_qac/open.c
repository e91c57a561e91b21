#include <stdio.h>
static int start(int have_a,int have_b){int rc_val=-1;
  /* PRQA S 2001 2 */ /* one way out is the house rule */
  if(!have_a) goto out;
  if(!have_b) goto out;
  rc_val=0;
out: return rc_val;}
int main(void){printf("%d %d\n",start(1,1),start(1,0));}
