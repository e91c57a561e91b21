#include <cstdio>
#define MAXS 10005
#define INF 1000000000
#define REP(i,n) for(int i=0;i<(n);i++)

int dp[MAXS];
int coin[105];

int solve(int n,int s)
{
    int none=-1;
    dp[0]=0;
    for(int v=1;s>=v;v++)
    {
        dp[v]=INF;
        REP(j,n)
        {
            if(v>=coin[j])
            {
                int rest=v-coin[j];
                int cand=dp[rest]+1;
                if(dp[v]>cand)
                    dp[v]=cand;
            }
        }
    }
    if(INF==dp[s]) return none;
    return dp[s];
}

int main()
{
    int ret_val=0;
    int t;
    scanf("%d",&t);
    for(int tc=1;t>=tc;tc++)
    {
        int n,s;
        scanf("%d %d",&n,&s);
        REP(i,n) scanf("%d",&coin[i]);
        int r=solve(n,s);
        if(0>r) printf("Case #%d: IMPOSSIBLE\n",tc);
        else printf("Case #%d: %d\n",tc,r);
    }
    return ret_val;
}
