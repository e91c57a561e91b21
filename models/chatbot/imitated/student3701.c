#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#define PI 3.1415926


int main()
{
    double ugaoR[500];
    int ukupnoS, stepeni, minute, sekunde;
    int brojU, i, ostalo=0;

    printf("Unesite broj uglova: ");
    scanf("%d",&brojU);
    if(brojU<0||brojU>500){
        printf("Neispravan broj uglova");
        return 0;
    }
    for(i=0;i<brojU;i++){
        scanf("%lf",&ugaoR[i]);
    }

    for(i=0;i<brojU;i++){
        ukupnoS=round(fabs(ugaoR[i])*180/PI*3600);
        if(ukupnoS%60<=30){
            ugaoR[ostalo]=ugaoR[i];
            ostalo++;
        }
    }

    printf("Uglovi su:");
    for(i=0;i<ostalo;i++){
        ukupnoS=round(fabs(ugaoR[i])*180/PI*3600);
        stepeni=ukupnoS/3600;
        minute=ukupnoS%3600/60;
        sekunde=ukupnoS%60;
        printf("\n");
        if(ugaoR[i]<0&&ukupnoS!=0){printf("-");}
        printf("%d stepeni %d minuta %d sekundi",stepeni,minute,sekunde);
    }

    return 0;
}
