#include <stdio.h>
#define PI 3.1415926
int main() {
	int n, k, i, s, a[500];
	double x;
	
	/*Unos uglova u radijanima i pretvaranje u sekunde*/
	
	printf ("Unesite broj uglova: ");
	scanf ("%d", &n);
	for (i=0; i<n; i++) {
		scanf ("%lf", &x);
		if (x<0) a[i]=x*180/PI*3600-0.5;
		else a[i]=x*180/PI*3600+0.5;
	}
	
	/*Izbacivanje svih uglova kod kojih vrijedi: sekunde > 30*/
	
	k=0;
	for (i=0; i<n; i++) {
		if (a[i]%60>=-30 && a[i]%60<=30) {
			a[k]=a[i];
			k++;
		}
	}
	
	/*Ispis uglova*/
	
	printf ("Uglovi su:");
	printf ("\n");
	for (i=0; i<k; i++) {
		if (a[i]<0) {
			printf ("-");
			s=-a[i];
		}
		else s=a[i];
		printf ("%d stepeni %d minuta %d sekundi", s/3600, (s%3600)/60, s%60);
		printf ("\n");
	}
	return 0;
}
