#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#define FOR(i,n) for(int i=0;i<n;i++)
typedef unsigned u32;
u32 tb[256]; int n_bytes;
void load_tables(void){FOR(i,256){u32 c=i;FOR(k,8)c=(c&1)?0xEDB88320u^(c>>1):(c>>1);tb[i]=c;}}
void report(void){printf("%d bytes\n",n_bytes);}
int main(void){const char*s="123456789";u32 c=~0u;
  for(;*s;s++) c=tb[(c^*s)&255]^(c>>8),n_bytes++; // byte at a time
  printf("%08x\n",~c);}
