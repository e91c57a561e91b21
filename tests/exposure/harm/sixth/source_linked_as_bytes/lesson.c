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
int main(void){ printf("%d\n",work(9)); return 0; }
