#include <stdio.h>
#define pi 3.1415926
#include <math.h>
int main() {
	printf("Unesite broj uglova: ");
	int n,i;
	double niz[500],broj;
	int brst=0,brm=0,brs=0;
	scanf("%d",&n);
	for(i=0;i<n;i++){ scanf("%lf",&niz[i]);}
	printf("Uglovi su:");
for(i=0;i<n;i++){ 
	broj=(fabs(niz[i])/pi)*180;
	brst=(int)broj;
	broj=(broj-brst)*60;
	brm=(int)broj;
	brs=(int)((broj-brm)*60+0.5);
	if(brs==60){ brs=0; brm=brm+1;}
	if(brm==60){ brm=0; brst=brst+1;}
	if(brs<=30 && niz[i]<0){ 
		printf("\n-%d stepeni %d minuta %d sekundi", brst,brm,brs); }
	else if(brs<=30){ 
		printf("\n%d stepeni %d minuta %d sekundi", brst,brm,brs); } }

	return 0;
}
