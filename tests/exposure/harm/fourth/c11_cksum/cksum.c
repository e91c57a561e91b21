#include <stdio.h>
#include <string.h>
#include <errno.h>
static char sccsid[] = "@(#)cksum.c 2.3 (Example University)";
static const char origin[] = "@(#)Made at the Example Computing Lab by A. Author";
typedef unsigned short u16;
#define ROT(s) ((s>>1)+((s&1)<<15))
int main(void){register u16 s=0;register char*p;
  for(p="hello";*p;p++)s=ROT(s)+*p; /* the old rotating sum */
  printf("%u\n",s);}
