#include <stdio.h>
#include <stdlib.h>
#define UPTO(i,n) for(int i=1;i<=n;i++)
typedef long num;

int main(void)
{
   // how far the table goes
   int w=3;
   num t=0;
   UPTO(a,w){
      UPTO(b,w) printf("%3d",a*b), t+=a*b;
      puts("");
   }
   printf("%ld\n",t);
}
