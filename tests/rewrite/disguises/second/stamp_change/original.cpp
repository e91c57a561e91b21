#include<bits/stdc++.h>
using namespace std;
const int N=5005,INF=1000000;
int c[55],f[N],pre[N];
int main()
{
	int n,q;
	cin>>n;
	for(int i=1;i<=n;i++)cin>>c[i];
	for(int v=1;v<N;v++)
	{
		f[v]=INF;
		for(int i=1;i<=n;i++)
			if(c[i]<=v)
				if(f[v-c[i]]+1<f[v])
				{
					f[v]=f[v-c[i]]+1;
					pre[v]=c[i];
				}
	}
	cin>>q;
	for(int t=1;t<=q;t++)
	{
		int x;
		cin>>x;
		if(f[x]>=INF)cout<<"impossible"<<endl;
		else
		{
			int big=0;
			for(int y=x;y>0;y-=pre[y])big=max(big,pre[y]);
			cout<<f[x]<<" stamps, largest "<<big<<endl;
		}
	}
	return 0;
}
