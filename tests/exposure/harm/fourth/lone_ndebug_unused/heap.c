#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define UNUSED(x) (void)(x)
#define FOR(i,n) for(int i=0;i<(n);i++)
typedef int elem;
static inline int is_sorted(const elem*a,int n){FOR(i,n-1) if(a[i]>a[i+1]) return 0; return 1;}
static const int cap=8;
static int cmp(const void*a,const void*b){return *(const elem*)a-*(const elem*)b;}
int main(void){ int n=0; elem a[8]; int got=scanf("%d",&n); assert(got==1); UNUSED(got);
  if(n>cap) return 1;
  FOR(i,n) a[i]=(i*7)%5; // some data
  qsort(a,n,sizeof*a,cmp); assert(is_sorted(a,n));
  FOR(i,n) printf("%d\n",a[i]); }
