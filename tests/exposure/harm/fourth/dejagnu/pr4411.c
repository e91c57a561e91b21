/* { dg-do run } */
/* { dg-options "-Wall" } */
#include <stdio.h>
#include <string.h>
typedef int I;
#define TWICE(x) ((x)+(x))

// left over on purpose
static I spare(void) { return 1; }

static I f(I a)
{
  I t=TWICE(a); if(t>8) t=8;
  I zz;
  t+=1;
  t*=2;
  /* { dg-warning "unused variable" "" { target *-*-* } .-3 } */
  return t;
}
int main(void){ printf("%d\n",f(3)); return 0; }
/* { dg-warning "defined but not used" "" { target *-*-* } 9 } */
