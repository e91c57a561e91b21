#include<stdio.h>
#include<stdbool.h>
#include<string.h>
int N,A[1005],D[1005];
int main()
{
	scanf("%d",&N);
	for(int k=1;k<=N;++k)scanf("%d",A+k);
	memset(D,0x3f,sizeof D);
	int ans=0;
	for(int k=1;k<=N;++k)
	{
		int lo=1;bool ok=false;
		while(D[lo]<A[k])++lo;
		ok=D[lo]==0x3f3f3f3f;
		D[lo]=A[k];
		if(ok)++ans;
	}
	switch(ans%3)
	{
		case 0:printf("Fizz ");break;
		case 1:printf("Buzz ");break;
		default:;
	}
	printf("%d\n",ans);
}
