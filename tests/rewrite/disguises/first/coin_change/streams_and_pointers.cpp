#include <iostream>
#define MAXS 10005
#define INF 1000000000
#define REP(i,n) for(int i=0;i<(n);i++)

int dp[MAXS];
int coin[105];

int solve(int n,int s)
{
    *dp=0;
    for(int v=1;v<=s;v++)
    {
        *(dp+v)=INF;
        REP(j,n)
        {
            if(*(coin+j)<=v && *(dp+(v-*(coin+j)))+1<*(dp+v))
                *(dp+v)=*(dp+(v-*(coin+j)))+1;
        }
    }
    if(*(dp+s)!=INF) return *(dp+s);
    return -1;
}

int main()
{
    int t;
    std::cin>>t;
    for(int tc=1;tc<=t;tc++)
    {
        int n,s;
        std::cin>>n>>s;
        REP(i,n) std::cin>>*(coin+i);
        int r=solve(n,s);
        if(r>=0) std::cout<<"Case #"<<tc<<": "<<r<<"\n";
        else std::cout<<"Case #"<<tc<<": IMPOSSIBLE"<<std::endl;
    }
    return 0;
}
