#include <stdio.h>
#include <stdlib.h>
#define upto(i,n) for(int i=1;i<=n;i++)
int triangle_number(int n){int acc=0;upto(i,n)acc+=i;return acc;}
// adds up the decimal digits
int digit_sum(int n){int acc=0;for(;n;n/=10)acc+=n%10;return acc;}
int main(void){printf("%d\n",triangle_number(4));}
