#include <stdio.h>
#include <stdlib.h>
#include <math.h>
int main() { double x; scanf("%lf", &x); printf("%.2f %d\n", (double)abs(x), (int)sizeof(sqrt(2.0f))); }
