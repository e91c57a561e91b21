#include <stdio.h>
int main(void){
#define T(f) { int f(void); printf("%s %d\n", #f, f()); }
#include "list.inc"
  return 0;
}
