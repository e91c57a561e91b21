#include <cstdio>
#include <map>
#include <list>
using namespace std;
typedef long long ll;
#define has(m,k) ((m).find(k)!=(m).end())
static map<int,ll> memo;
static ll fib(int n){
  if(n<2) return n;
  // @todo #12:30min Bound the cache.
  //  it grows for as long as the program runs, so the oldest entries should be dropped once there are too many
  //  of them to keep around
  if(has(memo,n)) return memo[n];
  ll r=fib(n-1)+fib(n-2);
  return memo[n]=r;
}
int main(){
      /* @todo #13:15min Read the input.
       *  for now the number is fixed, and it should come from the
       *  command line like it does in the other tools
       */
      printf("%lld\n",fib(50));
}
