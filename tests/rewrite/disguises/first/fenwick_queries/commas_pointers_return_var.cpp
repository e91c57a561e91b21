#include<cstdio>
#define ll long long
#define lowbit(x) ((x)&-(x))
const int N=200005;
int n;
int q;
ll c[N];
ll a[N];
void add(int x,ll v){
	for(;x<=n;*(c+x)+=v,x+=lowbit(x));
}
ll ask(int x){
	ll s;
	for(s=0;x>0;s+=*(c+x),x-=lowbit(x));
	return s;
}
int main(){
	int done=0;
	int i,op,x,y;
	for(scanf("%d%d",&n,&q),i=1;i<=n;++i)scanf("%lld",&a[i]),add(i,*(a+i));
	while(q--){
		if(scanf("%d%d%d",&op,&x,&y),op==1)*(a+x)+=y,add(x,y);
		else if(op==2)printf("%lld\n",ask(y)-ask(x-1));
		else if(op==3)add(x,y-*(a+x)),*(a+x)=y;
	}
	return done;
}
