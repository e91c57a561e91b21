#include <cstdio>
#define rep(i,n) for(int i=0;i<(n);++i)
#define PR(a,n) for(int i=0;i<n;i++) printf("%d ",a[i]); puts("")
#define CHK(c) if(!(c)) return 1
int main(){
    int a[3]={1,2,3};
    rep(i,3)
        a[i]++;
    CHK(a[0]); puts("k");
    rep(i,3) a[i]++, a[i]*=2;
    if(a[0]) rep(i,3) {a[i]--;}
    int s=0,t=1;
    switch(a[1]){case 7: s++,t++; break; default: s--,t--;}
    printf("%d %d\n",s,t);
}
