#define PROBLEM "https://judge.example.org/problem/circle_area"
#define ERROR 1e-6
#include <cstdio>
#include <cmath>
#include <vector>
#define rep(i,n) for(int i=0;i<(n);++i)
using ld=long double;
int main(){ rep(r,3){ld a=acosl(-1)*r*r;printf("%.8Lf\n",a);} }
