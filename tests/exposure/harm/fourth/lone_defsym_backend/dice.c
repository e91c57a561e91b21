#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define REP(i,n) for(int i=0;i<(n);i++)
typedef unsigned int uint;
static uint st=7;
int fixed_dice(void){ st=st*1103515245u+12345u; return (st>>16)&0x7fff; }
int main(void){ int h[6]={0};
  // roll and tally
  REP(i,60) h[rand()%6]++;
  REP(i,6) printf("%d:%d\n",i+1,h[i]);
}
