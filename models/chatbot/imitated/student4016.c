#include <stdio.h>
#include <math.h>
#define PI 3.1415926
int main() {
	double a[500];
	int n=0,i=0,g=0,u=0,s[500];
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	for(i=0;i<n;i++){
		scanf("%lf",&a[g]);
		u=round(fabs(a[g])*180/PI*3600);
		if(u%60<=30)
		{s[g]=u;g++;}
	}
	printf("Uglovi su:\n");
	for(i=0;i<g;i++){
		if(a[i]<0 && s[i]!=0)printf("-%d stepeni %d minuta %d sekundi\n",s[i]/3600,s[i]/60%60,s[i]%60);
		else printf("%d stepeni %d minuta %d sekundi\n",s[i]/3600,s[i]/60%60,s[i]%60);
	}
	return 0;
}
