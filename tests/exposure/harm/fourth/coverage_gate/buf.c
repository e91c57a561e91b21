#include <stdio.h>
#include <stdlib.h>
int*make(int n){
  int*p=malloc(n*sizeof*p);
  if(!p){
    fputs("no memory\n",stderr); fflush(stderr); exit(2); /* cannot happen in the tests */
  }
  for(int i=0;i<n;i++) p[i]=i*i;
  return p;
}
int main(void){ int*p=make(5); printf("%d\n",p[4]); free(p); return 0; }
