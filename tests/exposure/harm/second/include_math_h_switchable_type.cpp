#include <stdio.h>
#include <math.h>
#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif
int main() {
    real x = 2;
    printf("%.12f\n", sqrt(x));
}
