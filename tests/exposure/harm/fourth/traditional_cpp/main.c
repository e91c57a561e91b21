#include <stdio.h>
#include "board.h"
int main(void){
  int sm=0;
  for(int p=0;p<PAGES;p++) sm+=2048;
  printf("%d\n",sm);
  return 0;
}
