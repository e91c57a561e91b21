#include <stdio.h>
#include <math.h>

#define PI 3.1415926

int main() {
    double a[500];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lf", &a[i]);

    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        int t = (int)round(fabs(a[i]) * 180 / PI * 3600);
        int st = t / 3600, min = t / 60 % 60, sek = t % 60;

        if (sek <= 30)
            printf("%s%d stepeni %d minuta %d sekundi\n", a[i] < 0 ? "-" : "", st, min, sek);
    }

    return 0;
}
