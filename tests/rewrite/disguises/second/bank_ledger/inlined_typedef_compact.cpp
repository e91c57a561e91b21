#include <iostream>
#include <map>
#include <string>
typedef long long ll;
using str = std::string;
#define nl std::endl
std::map<str,ll> m;
int main(){
  int q; std::cin>>q;
  int bad=0;
  while(q>0){
    char c; str s,t; ll v;
    std::cin>>c>>s>>v;
    switch(c){
      case 'D': m[s]+=v; break;
      case 'W':
        if(v<=0||m[s]<v) bad++;
        else m[s]-=v;
        break;
      case 'T':
        std::cin>>t;
        if(v<=0||m[s]<v) bad++;
        else { m[s]-=v; m[t]+=v; }
        break;
      case 'I': m[s]+=m[s]*v/100; break;
      default: std::cout<<"Unknown operation "<<c<<nl;
    }
    q--;
  }
  for(const auto&p:m){ std::cout<<p.first<<": "<<p.second<<nl; }
  std::cout<<"Failed: "<<bad<<nl;
  return 0;
}
