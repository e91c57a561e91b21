#include <stdio.h>
#define PI 3.1415926

int main() {
	double uglovi_radijani[500]={0}, ugao_stepeni=0, ugao_minute=0;
	int broj_uglova=0, stepeni_U=0, minute_U=0, sekunde_U=0, i=0;
	
	 printf("Unesite broj uglova: ");
	 scanf("%d", &broj_uglova);
	 if (broj_uglova<0 || broj_uglova>500)
	 {
		printf ("Neispravan broj uglova");
		return 0; 
	}
	 for (i=0; i<broj_uglova; i++)
	 scanf("%lf", &uglovi_radijani[i]);
	
	printf("Uglovi su:");
	
	for (i=0; i<broj_uglova; i++)
	{
		ugao_stepeni = uglovi_radijani[i] * 180 / PI;
		if (ugao_stepeni<0)
		ugao_stepeni = -ugao_stepeni;
		
		stepeni_U = ugao_stepeni;
		ugao_minute = (ugao_stepeni - stepeni_U) * 60;
		minute_U = ugao_minute;
		sekunde_U = (ugao_minute - minute_U) * 60 + 0.5;
		
		if (sekunde_U==60)
		{
			sekunde_U = 0;
			minute_U = minute_U + 1;
		}
		if (minute_U==60)
		{
			minute_U = 0;
			stepeni_U = stepeni_U + 1;
		}
		
		if (sekunde_U<=30 && uglovi_radijani[i]>=0)
		printf("\n%d stepeni %d minuta %d sekundi", stepeni_U, minute_U, sekunde_U);
		else if (sekunde_U<=30 && uglovi_radijani[i]<0)
		printf("\n-%d stepeni %d minuta %d sekundi", stepeni_U, minute_U, sekunde_U);
	}

	return 0;
}
