#include <stdio.h>
#define PI 3.1415926

int main() {
	int  n, i, brojacSt=0, brojacM=0, brojacS=0;
	double niz[500], ugao, pm, ps;
	printf("Unesite broj uglova: ");
	scanf ("%d", &n);
	for (i=0; i<n; i++) {
		scanf ("%lf", &niz[i]);
	}
	
	printf ("Uglovi su:\n");
	for (i=0; i<n; i++) {
		ugao=(niz[i]/PI)*180;
		if (ugao<0) ugao=-ugao;
		brojacSt=ugao;
		pm=(ugao-brojacSt)*60;
		brojacM=pm;
		ps=(pm-brojacM)*60;
		brojacS=ps+0.5;
		
		if (brojacS==60) {
			brojacS=0; brojacM++;
		}
		if (brojacM==60) {
			brojacM=0; brojacSt++;
		}
		if (brojacS>30) continue;
		else if (niz[i]<0) {
			printf ("-%d stepeni %d minuta %d sekundi\n", brojacSt, brojacM, brojacS);
		}
		else {
			printf ("%d stepeni %d minuta %d sekundi\n", brojacSt, brojacM, brojacS);
		}
	}
	return 0;
}
