#include<cstdio>
#define ll long long
#define lowbit(x) ((x)&-(x))
const int N=200005;
int n,q;
ll c[N],a[N];
void add(int x,ll v){
	if(x<=n)do{
		c[x]+=v;
		x+=lowbit(x);
	}while(x<=n);
}
ll ask(int x){
	ll s=0;
	for(;;){
		if(x<=0)return s;
		s+=c[x];
		x-=lowbit(x);
	}
}
ll range(int l,int r){
	ll hi=ask(r);
	ll lo=ask(l-1);
	return hi-lo;
}
void handle(int op,int x,int y){
	if(op==1){
		a[x]+=y;
		add(x,y);
		return;
	}
	if(op==2){
		ll res=range(x,y);
		printf("%lld\n",res);
		return;
	}
	if(op==3){
		ll diff=y-a[x];
		add(x,diff);
		a[x]=y;
	}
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
		handle(op,x,y);
	}
	return 0;
}
