#include<cstdio>
#include<algorithm>
using namespace std;
const int N=5005,INF=1000000;
int c[55],f[N],pre[N];
int main()
{
	int n,q;
	scanf("%d",&n);
	for(int i=1;i<=n;i++)scanf("%d",c+i);
	for(int v=1;v<N;v++)
	{
		*(f+v)=INF;
		for(int i=1;i<=n;i++)
			if(*(c+i)<=v&&*(f+(v-*(c+i)))+1<*(f+v))
				*(f+v)=*(f+(v-*(c+i)))+1,*(pre+v)=*(c+i);
	}
	scanf("%d",&q);
	for(int t=1;t<=q;t++)
	{
		int x;
		if(scanf("%d",&x),*(f+x)>=INF)printf("impossible\n");
		else
		{
			int big=0;
			for(int y=x;y>0;y-=*(pre+y))big=max(big,*(pre+y));
			printf("%d stamps, largest %d\n",*(f+x),big);
		}
	}
	return 0;
}
