#include<cstdio>
const int N=200005;
int n,q;
long long c[N],a[N];
void add(int x,long long v){
	while(x<=n){
		c[x]=c[x]+v;
		x=x+(x&-x);
	}
}
long long ask(int x){
	long long s=0;
	while(x>0){
		s=s+c[x];
		x=x-(x&-x);
	}
	return s;
}
int main(){
	scanf("%d%d",&n,&q);
	int i=1;
	while(i<=n){
		scanf("%lld",a+i);
		add(i,a[i]);
		i=i+1;
	}
	for(;q--;){
		int op,x,y;
		scanf("%d%d%d",&op,&x,&y);
		switch(op){
			case 1:
				a[x]=a[x]+y;
				add(x,y);
				break;
			case 2:
				printf("%lld\n",ask(y)-ask(x-1));
				break;
			case 3:
				add(x,y-a[x]);
				a[x]=y;
				break;
		}
	}
	return 0;
}
