#include <cstdio>
#pragma omp declare simd
float scale(float x) { return x * 2; }
int total = 3;
int main() { printf("%d\n", total); }
