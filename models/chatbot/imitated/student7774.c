#include "stdio.h"

int main() {
	
	double U[500], temp;
	int ST[500], MI[500], SE[500], N, BR, i;
	double pi = 3.1415926;
	
	printf("Unesite broj uglova: ");
	scanf("%d", &N);
	
	for(i=0; i<N; i++){
		scanf("%lg", &U[i]);
	}
	
	BR=0;
	
	for(i=0; i<N; i++){
		
		if (U[i]<0) {
			temp=-U[i]*180/pi;
			
		} else {
			temp=U[i]*180/pi;
		}
		
		ST[BR]=temp;
		temp=(temp-ST[BR])*60;
		
		MI[BR]=temp;
		temp=(temp-MI[BR])*60;
		
		SE[BR]=temp+0.5;
		
		if(SE[BR]==60) {
			
			SE[BR]=0;
			MI[BR]++;
		}
		if(MI[BR]==60) {
			
			MI[BR]=0;
			ST[BR]++;
		}
		if(SE[BR]<=30) {
			
			U[BR]=U[i];
			BR++;
		}
	}
	
	printf("Uglovi su:");
	
	for(i=0; i<BR; i++){
		
		if (U[i]<0) {
			printf("\n-%d stepeni %d minuta %d sekundi", ST[i], MI[i], SE[i]);
			
		} else {
			printf("\n%d stepeni %d minuta %d sekundi", ST[i], MI[i], SE[i]);
		}
	}
	
	return 0;
}
