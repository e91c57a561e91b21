#include <stdio.h> 
#define PI 3.1415926

int main() {
	double ur[500], us;
	int n, i, uk, st, mi, se;
	printf("Unesite broj uglova: ");
	scanf("%d", &n);
	if(n>500 || n<0) { printf("Neispravan broj uglova"); return 0; }
	else {
		for(i=0; i<n; i++) scanf("%lf", &ur[i]);
		printf("Uglovi su:");
		for(i=0; i<n; i++) {
			if(ur[i]<0) us=-ur[i]*180/PI; else us=ur[i]*180/PI;
			uk=us*3600+0.5;
			st=uk/3600;
			mi=(uk%3600)/60;
			se=uk%60;
			if(se>30) continue;
			else if(ur[i]<0 && uk>0) printf("\n-%d stepeni %d minuta %d sekundi", st, mi, se);
			else printf("\n%d stepeni %d minuta %d sekundi", st, mi, se);
		}
	} 
    return 0;
}
