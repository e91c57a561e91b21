#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define pb push_back
typedef long long ll;
const int MX=100005;
int n;
ll a[MX];

void solve(){
	scanf("%d",&n);
	rep(i,1,n+1) scanf("%lld",&a[i]);
	ll ans=0;
	rep(i,1,n+1) ans=__gcd(ans,a[i]);
	printf("%lld\n",ans);
}

int main(){
	int T;
	scanf("%d",&T);
	rep(tc,1,T+1){
		printf("Case #%d: ",tc);
		solve();
	}
}
