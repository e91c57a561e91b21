#include <stdio.h>
#define PI 3.1415926

int main() 
{
	int n,i,k=0,st=0,m=0,s=0,u=0;
	int niz[500];
	double ugao;
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	for(i=0;i<n;i++)
	{
		scanf("%lf",&ugao);
		ugao=(ugao*180)/PI;
		if(ugao<0)
		u=ugao*3600-0.5;
		else
		u=ugao*3600+0.5;
		if(u%60<=30 && u%60>=-30)
		  niz[k++]=u;
	}
	printf("Uglovi su:");
	for(i=0;i<k;i++)
	{
		u=niz[i];
		if(u<0)
		  u=-u;
		st=u/3600;
		m=(u%3600)/60;
		s=u%60;
		if(niz[i]<0)
		  printf("\n-%d stepeni %d minuta %d sekundi",st,m,s);
		else
		  printf("\n%d stepeni %d minuta %d sekundi",st,m,s);
	}
	return 0;
}
