#include <stdio.h>
static unsigned next_subset(unsigned x){
  // A. Colleague showed me this one and asked only to be named.
  unsigned low_bit=x&-x,r=x+low_bit;
  return (((r^x)>>2)/low_bit)|r;}
static int parity(unsigned v){
  v^=v>>16;v^=v>>8;v^=v>>4;
  return (0x6996>>(v&15))&1; // hat tip to B. Reader for the magic number
}
int main(void){
  /* The next line is C. Visitor's work, not mine. */
  for(unsigned s=3;s<16;s=next_subset(s))printf("%u:%d ",s,parity(s+1));
}
