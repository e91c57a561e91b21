#include <stdio.h>
#include <math.h>
#include <stdlib.h>
int main() {
    float f = 2; double d = -2.5;
    int n = 0; scanf("%d", &n);
#ifdef LOCAL
    printf("%.12f %f\n", sqrt(f), (double)abs(d));
#endif
    printf("%f %f\n", floor(d), f);
}
