#include <stdio.h>
typedef int num;
int main(void){
  num running_sum=0;
  for(num k=1;k<5;k++) running_sum+=k;
  printf("%d\n",running_sum); /* the loop is over by now */
}
