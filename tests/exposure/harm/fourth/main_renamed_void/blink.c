#include <stdio.h>
#ifdef FIRMWARE
#define int_or_void void
#else
#define int_or_void int
#endif
int_or_void main(void){
  for(int i=0;i<3;i++) printf("blink %d\n",i); // three times
}
