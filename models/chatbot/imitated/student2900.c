#include <stdio.h>
#include <math.h>
#define PI 3.1415926

int main() {
	double a[500],x;
	int n,i,k=0,u,st,m,s;
	printf("Unesite broj uglova: ");
	scanf ("%d",&n);

	for (i=0;i<n;i++)
	{
		scanf ("%lf",&x);
		u=round(fabs(x)*180/PI*3600);
		if (u%60<=30)
		{
		   a[k]=x;
		   k++;
		}
	}

	printf("Uglovi su:\n");
	for (i=0;i<k;i++)
	{
	   u=round(fabs(a[i])*180/PI*3600);
	   st=u/3600;
	   m=u%3600/60;
	   s=u%60;

		if (a[i]<0 && u>0)
		{
			printf("-");
		}
		printf("%d stepeni %d minuta %d sekundi\n",st,m,s);
	}
	return 0;
}
