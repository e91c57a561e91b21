#include <stdio.h>
#include <stdlib.h>
// lab three, searching in a sorted array
// handed in together with the report
#define MID(a,b) ((a)+((b)-(a))/2)

int find(const int *a,int n,int x)
{
    int lo=0,hi=n-1;
    while(lo<=hi){
        int m=MID(lo,hi);
        if(a[m]==x) return m;
        if(a[m]<x) lo=m+1; else hi=m-1;
    }
    return -1;
}

int main(void){
    int v[]={1,3,5,8};
    printf("%d %d\n",find(v,4,5),find(v,4,6));
    return 0;
}
