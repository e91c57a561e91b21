#include <stdio.h>
#include <stdlib.h>
static int half(int even_n){
  if(even_n%2)
    abort(); // this cannot happen, the callers double it first
  return even_n/2;}
int main(void){for(int i=0;i<3;i++)printf("%d\n",half(2*i));return 0;}
