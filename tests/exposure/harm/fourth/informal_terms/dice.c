// rolls dice for our tabletop evenings

// do whatever you like with this file, sell it even, as long as
// this note stays in it and you do not blame me when it breaks

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define REP(i,n) for(int i=0;i<(n);i++)
typedef unsigned int u32;
static u32 st=2463534242u;
static u32 nxt(void){ st^=st<<13; st^=st>>17; st^=st<<5; return st; }
int main(void)
{
  int hh[13]={0},s=0;
  // throw two dice many times
  REP(k,600){ int a=nxt()%6+1,b=nxt()%6+1; hh[a+b]++; }
  REP(k,13) if(hh[k]) printf("%d:%d ",k,hh[k]);
  REP(k,13) s+=hh[k];
  printf("\n%d\n",s);
  return 0;
}
