#include <cstdio>
static int parse(int raw){if(raw<0)throw raw;return raw;}
static void on_idle(){
  // nothing to do on this platform
}
int main(){int port_no=80;
  try{port_no=parse(-1);}catch(int){
    // the default is good enough
  }
  on_idle();printf("%d\n",port_no);}
