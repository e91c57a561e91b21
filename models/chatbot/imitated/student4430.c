#include <stdio.h>
#define PI 3.1415926

int main() {
	
	int n, i, ukupno_sekundi=0, stepeni=0, minute=0, sekunde=0, brojac=0;
	int preostali[500];
	double ugao, ugao_sekunde;
	printf("Unesite broj uglova: ");
	scanf("%d", &n);
	
	for(i=0; i<n; i++){
		scanf("%lf", &ugao);
		ugao_sekunde=(ugao*180/PI)*3600;
		if(ugao_sekunde<0){
			ukupno_sekundi=(int)(ugao_sekunde-0.5);
		}
		else ukupno_sekundi=(int)(ugao_sekunde+0.5);
	
		sekunde=ukupno_sekundi%60;
		if(sekunde>=-30 && sekunde<=30){
			preostali[brojac]=ukupno_sekundi;
			brojac++;
		}
	}
	
	printf("Uglovi su:");
	for(i=0; i<brojac; i++){
		ukupno_sekundi=preostali[i];
		printf("\n");
		if(ukupno_sekundi<0){
			printf("-");
			ukupno_sekundi=-ukupno_sekundi;
		}
		stepeni=ukupno_sekundi/3600;
		minute=(ukupno_sekundi%3600)/60;
		sekunde=ukupno_sekundi%60;
		printf("%d stepeni %d minuta %d sekundi", stepeni, minute, sekunde);
	}
return 0;
}
