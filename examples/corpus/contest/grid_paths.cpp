#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define pb push_back
typedef long long ll;
const int MX=105;
const ll MOD=1e9+7;
int n,m;
char s[MX][MX];
ll dp[MX][MX];

void solve(){
	scanf("%d%d",&n,&m);
	rep(i,1,n+1) scanf("%s",s[i]+1);
	memset(dp,0,sizeof(dp));
	dp[0][1]=1;
	rep(i,1,n+1) rep(j,1,m+1){
		if(s[i][j]=='#') continue;
		dp[i][j]=(dp[i-1][j]+dp[i][j-1])%MOD;
	}
	printf("%lld\n",dp[n][m]);
}

int main(){
	int T;
	scanf("%d",&T);
	rep(tc,1,T+1){
		printf("Case #%d: ",tc);
		solve();
	}
}
