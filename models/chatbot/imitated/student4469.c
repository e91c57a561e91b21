#include <stdio.h>
#include <math.h>
#define pi 3.1415926
int main() {
	
	double ug[500],ugs,ugm;
	int st,mn,sc,n;
	int i=0;
	
	
	printf("Unesite broj uglova: ");
	scanf("%d", &n);
	if (n<0 || n>500) {
		printf("\nNeispravan broj uglova");
		return 0;
	}
	
	
	for (i=0; i<n; i++) {
		scanf("%lf", &ug[i]);
	}
	
	
	printf("Uglovi su:");
	
	for (i=0; i<n; i++) {
		ugs=(fabs(ug[i]))*180/pi;
		st=ugs;
		ugm=(ugs-st)*60;
		mn=ugm;
		sc=round((ugm-mn)*60);
		
		
		if (sc==60) {
			sc=0;
			mn++;
		}
		if (mn==60) {
			mn=0;
			st++;
		}
		
		
		if (sc<=30 && ug[i]<0) {
			printf("\n-%d stepeni %d minuta %d sekundi", st, mn, sc);
		}
		else if (sc<=30) {
			printf("\n%d stepeni %d minuta %d sekundi", st, mn, sc);
		}
	}
	
	
	
	return 0;
}
