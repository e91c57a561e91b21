// tally adds up the numbers that it is given.
// Give it one number for each argument.
// With no arguments it shows this text.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <math.h>
#define SOURCE __FILE__
typedef long long ll;
static void help(void){char line[200];FILE*f=fopen(SOURCE,"r");if(!f)return;
 while(fgets(line,sizeof line,f)&&!strncmp(line,"//",2))fputs(line+2,stdout);
 fclose(f);}
int main(int c,char**v){ll s=0;if(c<2){help();return 0;}
 for(int i=1;i<c;i++)s+=atoll(v[i]); /* no overflow check */
 printf("%lld\n",s);}
