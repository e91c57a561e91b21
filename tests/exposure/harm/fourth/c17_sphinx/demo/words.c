#include <stdio.h>
#include <ctype.h>
typedef const char *text;
int main(void){ text s="one two  three"; int n=0,in=0;
  // Now count the words
  for(;*s;s++){ if(isspace(*s)) in=0; else if(!in) in=1,n++; }
  // Finally show the result
  printf("%d\n",n);
}
