#include <stdio.h>
#include <limits.h>
#include <string.h>
#define INRANGE(k,n) (0<=(k) && (k)<(n))
#define BIGGER(a,b) ((a)>(b))
typedef int value_t;

static int maxof(const value_t *a,int n)
{
  int b=0;
  // remember where the largest one was
  for(int i=1;i<n;i++){
    if(BIGGER(a[i],a[b])) b=i;
    //@ assert INRANGE(b,n);
  }
  //@ assert a[b] <= (value_t)INT_MAX;
  return b;
}
int main(void){
  value_t v[]={4,9,2,7};
  printf("%d\n",maxof(v,4));
  return 0;
}
