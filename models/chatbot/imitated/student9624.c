#include <stdio.h>
#define PI 3.1415926

int main() {
	double ugao[500];
	int n,i,stugao=0,mugao=0,sugao=0,uk=0;
double p=0;
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	
	for(i=0;i<n;i++)
	{
scanf("%lf",&ugao[i]);
	}

printf("Uglovi su:");
	for(i=0;i<n;i++)
	{
p=ugao[i]*180/PI;
 if(p<0 )
p=-p;
uk=p*3600+0.5;

stugao=uk/3600;
mugao=uk%3600/60;
sugao=uk%60;

if(sugao>30 )
continue;
else if(ugao[i]<0  && uk>0 )
{ printf("\n-%d stepeni %d minuta %d sekundi",stugao,mugao,sugao );}
else 
{ printf("\n%d stepeni %d minuta %d sekundi",stugao,mugao,sugao );}
	}

	return 0;
}
