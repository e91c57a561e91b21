#include <stdio.h>
#define PI 3.1415926

int main() {
	double U[500],Us,Um;
	int n,i,Stepeni,Minute,Sekunde;
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	if(n<0 || n>500) {printf("Neispravan broj uglova"); return 0;}
	for(i=0;i<n;i++) {scanf("%lf",&U[i]);}
	printf("Uglovi su:\n");
	for(i=0;i<n;i++) {
		if(U[i]<0) {Us=-U[i]*180/PI;}
		else {Us=U[i]*180/PI;}
		Stepeni=Us;
		Um=(Us-Stepeni)*60;
		Minute=Um;
		Sekunde=(Um-Minute)*60+0.5;
		if(Sekunde==60) {Sekunde=0; Minute++;}
		if(Minute==60) {Minute=0; Stepeni++;}
		if(Sekunde<=30 && U[i]>=0) printf("%d stepeni %d minuta %d sekundi\n",Stepeni,Minute,Sekunde);
		else if(Sekunde<=30 && U[i]<0) printf("-%d stepeni %d minuta %d sekundi\n",Stepeni,Minute,Sekunde);
	}
		return 0;
}
