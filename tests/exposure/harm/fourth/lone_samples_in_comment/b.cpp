#include <iostream>
#include <vector>
#include <queue>
#define rep(i,n) for(int i=0;i<(n);i++)
using namespace std;
int main(){ int n; cin>>n; long long s=0;
  rep(i,n){int x;cin>>x;s+=x;} // just add them up
  cout<<(s%2?"odd total":"even total")<<"\n"; }
/* stuff goes in
3
1 2 4
and out comes
odd total
*/
