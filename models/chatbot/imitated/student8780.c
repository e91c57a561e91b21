#include <stdio.h>
#define PI 3.1415926

int main() {
	
int i,n,s;
double a[500],x;

printf ("Unesite broj uglova: ");
scanf ("%d",&n);


for(i=0;i<n;i++)

{	scanf ("%lf",&a[i]);

}

	
printf ("Uglovi su:\n");
for(i=0;i<n;i++)
{
	x=a[i]*180/PI*3600;
	if (x<0) {x=-x;}
	s=x+0.5;
	

	if (s%60<=30){
	if (a[i]<0)
	printf ("-%d stepeni ",s/3600); else printf ("%d stepeni ",s/3600);
	
 printf ("%d minuta %d sekundi\n",s%3600/60,s%60);}}


	
	
	return 0;
}
