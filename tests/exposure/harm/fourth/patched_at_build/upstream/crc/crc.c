#include <stdio.h>
int main(void){
  unsigned Crc=0;
  const char*P="abc";
  for(;*P;++P) Crc=(Crc<<5)^*P;
  printf("%u\n",Crc);
}
