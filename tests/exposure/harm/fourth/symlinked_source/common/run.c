#include <stdio.h>
#include "config.h"
int main(void){ int zq_1=0; int lm_x=LIMIT;
  for(int ii=0;ii<lm_x;ii++) if(ii%2) STEP(zq_1); // odd rounds only
  printf("%d\n",zq_1); }
