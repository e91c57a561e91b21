#include <stdio.h>
#include <math.h>
#define rep(i,n) for(int i=0;i<n;i++)
/* Do not change the name or the parameters of this function, the autograder calls it. */
int count_even(const int*a,int n){int c=0;rep(i,n)if(a[i]%2==0)c++;return c;}
// part two
int largest(const int*a,int n){int m=a[0];rep(i,n)if(a[i]>m)m=a[i];return m;}
int main(void){int a[]={1,2,4};printf("%d\n",count_even(a,3));return 0;}
