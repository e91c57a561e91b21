#include <stdlib.h>
#include <stdio.h>
#include <limits.h>
#define SQ(x) ((x)*(x))
typedef int num;


/* count the squares that are smaller than the argument */
static int work ( int n ) {
   num kk , cc_ = 0 ;
   for ( kk = 0 ; kk < n ; ++kk )
      if ( SQ(kk) < n ) ++cc_ ;   /* one more of them */
   return ( cc_ ) ;
}
int main(void){ int n=3,seen=0;
  typedef int row[n];
  typedef char pad[++seen];
  n=10; /* the next grid is larger */
  row r; r[0]=1;
  printf("%d %d %d %d\n",(int)sizeof(row),(int)sizeof r+r[0],seen,work(n)); return 0; }
