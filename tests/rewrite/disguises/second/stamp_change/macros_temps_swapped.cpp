#include<iostream>
#include<algorithm>
using namespace std;
#define up(i,l,r) for(int i=l;i<=r;i++)
#define N 5005
#define INF 1000000
#define rd(z) cin>>z
int c[55],f[N],pre[N];
int main()
{
	int n,q;
	rd(n);
	up(i,1,n)rd(c[i]);
	for(int v=1;N>v;v++)
	{
		f[v]=INF;
		up(i,1,n)
		{
			int w=c[i];
			if(v>=w)
			{
				int cand=f[v-w]+1;
				if(f[v]>cand)
				{
					f[v]=cand;
					pre[v]=w;
				}
			}
		}
	}
	rd(q);
	up(t,1,q)
	{
		int x;
		rd(x);
		int need=f[x];
		if(INF>need)
		{
			int big=0;
			for(int y=x;0<y;y-=pre[y])big=max(big,pre[y]);
			cout<<need<<" stamps, largest "<<big<<endl;
		}
		else cout<<"impossible"<<endl;
	}
	return 0;
}
