#include<cstdint>
#include<iostream>
#include<vector>
using i64=std::int64_t;
bool fits(const std::vector<i64>&w,int days,i64 cap){
 int trips=1;i64 load=0;
 for(auto x:w){
  if(x>cap)return false;
  load+x>cap?(++trips,load=x):(load=load+x);}
 return trips<=days;}
int main(){
 std::ios::sync_with_stdio(false),std::cin.tie(nullptr);
 int t;std::cin>>t;
 while(t--){
  int n,days;std::cin>>n>>days;
  std::vector<i64>w(n);i64 lo=1,hi=0;
  for(int i=0;i<n;++i)std::cin>>w[i],hi=hi+w[i];
  while(lo<hi){i64 mid=(lo+hi)/2;fits(w,days,mid)?hi=mid:lo=mid+1;}
  std::cout<<lo<<"\n";}
 return 0;}
