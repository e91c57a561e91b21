#include <stdio.h>
#define pi 3.1415926

int main() {
	
	double u[500];
	int n, i;
	printf("Unesite broj uglova: ");
	scanf("%d", &n);
	if(n<0 || n>500){ 
		printf("Neispravan broj uglova"); 
		return 0;
	}
	for(i=0; i<n; i++) scanf("%lf", &u[i]);
	int Usek[500], k=0;
	for(i=0; i<n; i++){
		double Ust=u[i]*180/pi;
		if(Ust<0) Usek[k]=Ust*3600-0.5;
		else Usek[k]=Ust*3600+0.5;
		if(Usek[k]%60>=-30 && Usek[k]%60<=30) k++;
	}
	int x,y,z;
	printf("Uglovi su:\n");
	for(i=0; i<k; i++){
		if(Usek[i]<0){ 
			printf("-"); 
			Usek[i]=-Usek[i];
		}
		x=Usek[i]/3600; y=Usek[i]%3600/60; z=Usek[i]%60;
		printf("%d stepeni %d minuta %d sekundi\n", x, y, z);
	}
	return 0;
}
