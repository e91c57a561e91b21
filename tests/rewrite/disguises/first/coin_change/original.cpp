#include <cstdio>
#define MAXS 10005
#define INF 1000000000
#define REP(i,n) for(int i=0;i<(n);i++)

int dp[MAXS];
int coin[105];

int solve(int n,int s)
{
    dp[0]=0;
    for(int v=1;v<=s;v++)
    {
        dp[v]=INF;
        REP(j,n)
        {
            if(coin[j]<=v && dp[v-coin[j]]+1<dp[v])
                dp[v]=dp[v-coin[j]]+1;
        }
    }
    if(dp[s]==INF) return -1;
    return dp[s];
}

int main()
{
    int t;
    scanf("%d",&t);
    for(int tc=1;tc<=t;tc++)
    {
        int n,s;
        scanf("%d %d",&n,&s);
        REP(i,n) scanf("%d",&coin[i]);
        int r=solve(n,s);
        if(r<0) printf("Case #%d: IMPOSSIBLE\n",tc);
        else printf("Case #%d: %d\n",tc,r);
    }
    return 0;
}
