#include <cstdio>
#include <vector>
typedef long long ll;
#define rep(i,n) for(int i=0;i<(n);i++)
int main(){
  const int blk=8;
  ll ops=0; rep(i,64/blk) rep(j,blk) ops+=i+1; // blocked pass
  printf("%d %lld\n",blk,ops); }
