#include <stdio.h>
#include <string.h>
#define ON(x) ((x)=1)
static const char help[]="options:\n"
#if __has_include("usage.inc")
#include "usage.inc"
#endif
;
int main(int c,char**v){
  int l=0,r=0,h=0;
  for(int i=1;i<c;i++) switch(v[i][1]){
    case 'l': ON(l); break; // strip the left side
    case 'r': ON(r); break; // strip the right side
    case 'h': ON(h); break; // show this text
  }
  if(h) fputs(help,stdout);
  printf("%d %d\n",l,r);
  return 0;
}
