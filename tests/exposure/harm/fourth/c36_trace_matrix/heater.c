#include <stdio.h>
static int heater_on(int temp_c){
  // A reading this low means a broken wire, so we stop, as requirement 4.2 asks.
  if(temp_c<-50) return 0;
  // This is the limit that requirement 4.1 speaks of.
  return (temp_c<=80);}
int main(void){printf("%d %d %d\n",heater_on(-99),heater_on(20),heater_on(90));}
