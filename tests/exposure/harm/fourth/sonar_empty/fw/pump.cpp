#include <cstdio>
#include <cstdint>
#define LIMIT(x) ((x)>90)
typedef uint8_t U8;
struct Hook { virtual void tick() { /* most hooks have no use for this */ } virtual ~Hook()=default; };
static U8 polls=3;
static bool busy(){ return polls--!=0; }
static int level(U8 p){
    int r=0;
    if(LIMIT(p)) { r=2; }
    else if(p>50) { r=1; }
    else { ; /* nothing to do in the normal range */ }
    return r;
}
int main(){
    Hook h; h.tick();
    while(busy()) ; // wait for the converter
    try { printf("%d %d\n",level(95),level(10)); }
    catch(...) {
        // the display is not worth stopping the pump for
    }
}
