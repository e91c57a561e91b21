#include <cstdio>
#include <vector>
#include <numeric>
#include <set>
typedef std::set<int> si;
#define sz(x) (int)(x).size()
#define CAT_(a,b) a##b
#define CAT(a,b) CAT_(a,b)
bool prime_slow(int n){for(int d=2;d*d<=n;d++)if(n%d==0)return false;return n>1;}
int main(){
  const int N=50; std::vector<char> cmp(N); std::vector<int> Pr;
  for(int i=2;i<N;i++) if(!cmp[i]){ Pr.push_back(i); for(int j=i*i;j<N;j+=i)cmp[j]=1; }
#if SELFTEST>1
  si ref; for(int k=0;k<N;k++) if(CAT(prime_,ALGO)(k)) ref.insert(k);
  printf("selftest %d %d\n",sz(ref),std::accumulate(Pr.begin(),Pr.end(),0));
#endif
  printf("%d\n",Pr.back());
}
