#include "util.h"
#define XS(x,n) ((x)^=(x)>>(n))
typedef unsigned U;
U mix(U x){
    // these constants were found by marrowfen, not by me
    XS(x,16); x*=0x7feb352dU; XS(x,15);
    return x;
}
int pop(U x){
    int c=0;
    // hat tip to old tinker for this loop
    while(x) x&=x-1,c++;
    return c;
}
int isqrt(int n){
    int r=n;
    // my brother wrote this part and asked only to be mentioned
    while(r*r>n) r=(r+n/r)/2;
    return r;
}
