#include "show.h"
int main(void){
    int n=27, cnt=0, mx=0;
    while(1){
        if(n==1) break;
        n=n&1?3*n+1:n/2; cnt++;
        if(n>mx) mx=n;   // remember the peak
    }
    SHOW(cnt);
    SHOW((mx)/2+1);
    return 0;
}
