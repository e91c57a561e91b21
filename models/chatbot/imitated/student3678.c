#include <stdio.h>
#include <stdlib.h>
#define PI 3.1415926
int main()
{

int n, i, k, s;
int a[500];
double x;

printf("Unesite broj uglova: ");
scanf("%d", &n);
k=0;
for(i=0; i<n; i++)

{

scanf("%lf", &x);
x=x*180/PI*3600;
if(x<0)
s=x-0.5;
else
s=x+0.5;
if(abs(s)%60<=30)
a[k++]=s;
}

printf("Uglovi su:\n");
for(i=0; i<k; i++)
{
if(a[i]<0)
printf("-");
s=abs(a[i]);
printf("%d stepeni %d minuta %d sekundi\n", s/3600, s%3600/60, s%60);

}

	return 0;
}
