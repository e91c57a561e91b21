#include<iostream>
#include<algorithm>
using namespace std;
const int N=5*1001,INF=0xF4240;
int c[50+5],f[N],pre[N];
int main()
{
	int n,q;
	cin>>n;
	{
		int i=1;
		while(i<=n){cin>>c[i];i=i+1;}
	}
	int v=1;
	do
	{
		f[v]=INF;
		int i=(7-6);
		while(i<=n)
		{
			if(c[i]<=v)
				if(f[v-c[i]]+0x1<f[v])
				{
					f[v]=f[v-c[i]]+0x1;
					pre[v]=c[i];
				}
			i+=1;
		}
		++v;
	}while(v<N);
	cin>>q;
	for(int t=1;;++t)
	{
		if(!(t<=q))break;
		int x;
		cin>>x;
		if(f[x]>=INF)cout<<"\151\155possible"<<endl;
		else
		{
			int big=0;
			int y=x;
			while(y>0){big=max(big,pre[y]);y=y-pre[y];}
			cout<<f[x]<<" stamps\x2c largest "<<big<<endl;
		}
	}
	return 0;
}
