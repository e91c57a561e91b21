#define PROBLEM "https://judge.example.org/problem/circle"
#define ERROR 1e-5
#include <cstdio>
#include <cmath>
#include <vector>
typedef double db;
#define sq(x) ((x)*(x))
// area then circumference
int main(){db r=2,pi=acos(-1.0);printf("%.6f %.6f\n",pi*sq(r),2*pi*r);}
