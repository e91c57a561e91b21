#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define pb push_back
typedef long long ll;
const int MX=100005;
int n;
char s[MX];
ll dp[MX];

void solve(){
	scanf("%s",s+1);
	n=strlen(s+1);
	ll ans=0;
	rep(i,1,n+1){
		dp[i]=1;
		if(s[i]==s[i-1]) dp[i]=dp[i-1]+1;
		ans=max(ans,dp[i]);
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
