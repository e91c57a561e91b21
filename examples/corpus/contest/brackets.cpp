#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define pb push_back
typedef long long ll;
const int MX=100005;
int n,a[MX];
char s[MX];

void solve(){
	scanf("%s",s+1);
	n=strlen(s+1);
	int cnt=0,ok=1;
	rep(i,1,n+1){
		if(s[i]=='(') a[++cnt]=')';
		else if(s[i]=='[') a[++cnt]=']';
		else if(s[i]=='{') a[++cnt]='}';
		else if(cnt&&a[cnt]==s[i]) cnt--;
		else ok=0;
	}
	puts(ok&&!cnt?"YES":"NO");
}

int main(){
	int T;
	scanf("%d",&T);
	rep(tc,1,T+1){
		printf("Case #%d: ",tc);
		solve();
	}
}
