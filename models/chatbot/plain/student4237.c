#include <stdio.h>
#include <math.h>

int main(void) {
    const double PI = 3.1415926;
    double a[500];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%lf", &a[i]);

    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        long s = lround(fabs(a[i]) * 648000 / PI);
        if (s % 60 > 30)
            continue;
        if (a[i] < 0 && s)
            putchar('-');
        printf("%ld stepeni %ld minuta %ld sekundi\n", s / 3600, s / 60 % 60, s % 60);
    }
    return 0;
}
