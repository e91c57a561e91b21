#include <stdio.h>
#define PI 3.1415926
int main () {
	double ug[500], us;
	int n, i, j, uk, st[500], mi[500], se[500];
	printf("Unesite broj uglova: ");
	scanf("%d", &n);
	if(n<0 || n>500) {
		printf("Neispravan broj uglova");
			return 1;
	}
	for(i=0; i<n; i++) {
		scanf("%lf", &ug[i]);
	}
	j=0;
	for(i=0; i<n; i++) {
		us=ug[i]*180/PI;
		if(us<0)
			us=-us;
		uk=us*3600+0.5;
		if(uk%60<=30) {
			ug[j]=ug[i];
			st[j]=uk/3600;
			mi[j]=uk%3600/60;
			se[j]=uk%60;
			j++;
		}
	}
	printf("Uglovi su:\n");
	for(i=0; i<j; i++) {
		if(ug[i]<0)
			printf("-%d stepeni %d minuta %d sekundi\n", st[i], mi[i], se[i]);
		else
			printf("%d stepeni %d minuta %d sekundi\n", st[i], mi[i], se[i]);
	}
	return 0;

	}
