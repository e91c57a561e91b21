#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define pb push_back
typedef long long ll;
const int MX=1000005;
int n,vis[MX];

void solve(){
	scanf("%d",&n);
	memset(vis,0,sizeof(vis));
	ll ans=0;
	rep(i,2,n+1){
		if(vis[i]) continue;
		ans++;
		for(ll j=1LL*i*i;j<=n;j+=i) vis[j]=1;
	}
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
