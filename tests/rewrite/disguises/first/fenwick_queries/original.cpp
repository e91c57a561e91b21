#include<cstdio>
#define ll long long
#define lowbit(x) ((x)&-(x))
const int N=200005;
int n,q;
ll c[N],a[N];
void add(int x,ll v){
	for(;x<=n;x+=lowbit(x))c[x]+=v;
}
ll ask(int x){
	ll s=0;
	for(;x>0;x-=lowbit(x))s+=c[x];
	return s;
}
int main(){
	scanf("%d%d",&n,&q);
	for(int i=1;i<=n;++i){
		scanf("%lld",a+i);
		add(i,a[i]);
	}
	while(q--){
		int op,x,y;
		scanf("%d%d%d",&op,&x,&y);
		if(op==1){
			a[x]+=y;
			add(x,y);
		}else if(op==2){
			printf("%lld\n",ask(y)-ask(x-1));
		}else if(op==3){
			add(x,y-a[x]);
			a[x]=y;
		}
	}
	return 0;
}
