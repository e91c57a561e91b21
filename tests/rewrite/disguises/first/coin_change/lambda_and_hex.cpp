#include <cstdio>
#define MAXS 0x2715
#define INF 0x3B9ACA00
#define REP(i,n) for(int i=0x0;i<(n);i++)

int dp[MAXS];
int coin[0x69];

int main()
{
    auto solve=[](int n,int s)->int
    {
        auto relax=[&](int v,int j)
        {
            if(coin[j]<=v && dp[v-coin[j]]+0x1<dp[v])
                dp[v]=dp[v-coin[j]]+0x1;
        };
        dp[0x0]=0x0;
        for(int v=0x1;v<=s;v++)
        {
            dp[v]=INF;
            REP(j,n) relax(v,j);
        }
        if(dp[s]==INF) return -0x1;
        return dp[s];
    };
    int t;
    scanf("\x25\x64",&t);
    for(int tc=0x1;tc<=t;tc++)
    {
        int n,s;
        scanf("%d\040%d",&n,&s);
        REP(i,n) scanf("%d",&coin[i]);
        int r=solve(n,s);
        if(r<0x0) printf("\103ase \043%d: \111\115POSSIBLE\012",tc);
        else printf("\103ase \043%d: %d\012",tc,r);
    }
    return 0;
}
