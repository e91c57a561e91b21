#include <stdio.h>
#define PI 3.1415926

int main() {
	double u[500],t;
	int n,i,j,uk,s1[500],m[500],s2[500];
	printf("Unesite broj uglova: ");
	scanf("%d",&n);
	if(n<0 || n>500){
	    printf("Neispravan broj uglova");
	return 0;
	}
	for(i=0;i<n;i++){
	    scanf("%lf",&u[i]);
	}
        j=0;
        for(i=0;i<n;i++){
        if(u[i]<0){
        t=-u[i]*180/PI;
        }
        else{
        t=u[i]*180/PI;
        }
        uk=t*3600+0.5;
        if(uk%60<=30){
        u[j]=u[i];
        s1[j]=uk/3600;
        m[j]=uk%3600/60;
        s2[j]=uk%60;
        j++;
        }
        }
        printf("Uglovi su:");
        for(i=0;i<j;i++){
        if(u[i]<0)
        printf("\n-%d stepeni %d minuta %d sekundi",s1[i],m[i],s2[i]);
        else
        printf("\n%d stepeni %d minuta %d sekundi",s1[i],m[i],s2[i]);
        }
	return 0;
}
