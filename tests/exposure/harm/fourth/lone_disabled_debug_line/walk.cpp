#include <cstdio>
#include <cstdlib>
#define SHOW(x) printf("%s\n", bar(x))
const char* bar(int n){ static const char s[]="##########"; return s+10-n; }
int main(){ int height=0;
  for(int step=0;step<4;step++){
    height+=step; // climb a little more each time
    //plot SHOW(height);
  }
  printf("%d\n",height); }
