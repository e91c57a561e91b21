#include <stdio.h>
#define PI 3.1415926

int main() {
	int n,i,s;
	double a[500];
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	
for (i=0; i<n; i++)
{   scanf("%lf",&a[i]);}
	printf("Uglovi su:\n");
		for (i=0; i<n; i++)
		{if (a[i]<0) s=((-a[i]*180)/PI)*3600+0.5;
		else s=((a[i]*180)/PI)*3600+0.5;
		
		if ((s%60)<=30)
		{
			if ((a[i]<0) && (s>0))
			printf("-");
			printf("%d stepeni %d minuta %d sekundi\n",(s/3600),((s%3600)/60),(s%60));
		}
		}
	return 0;
}
