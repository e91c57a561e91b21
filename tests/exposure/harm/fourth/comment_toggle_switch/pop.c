#include <stdio.h>
int pop(unsigned val){ int bit_cnt=0;
  //*
  puts("loop"); for(;val;val>>=1) bit_cnt+=val&1;
  /*/
  puts("builtin"); bit_cnt=__builtin_popcount(val);
  //*/
  return (bit_cnt); }
int main(void){ printf("%d\n",pop(29)); }
