#include <stdio.h>
#include <math.h>
#define PI 3.1415926

int sekunde(double r) {
    return (int)(fabs(r) * 180 / PI * 3600 + 0.5);
}

int main() {
    double u[500];
    int n, m = 0, i;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);
    for (i = 0; i < n; i++) {
        scanf("%lf", &u[m]);
        if (sekunde(u[m]) % 60 <= 30) m++;
    }

    printf("Uglovi su:\n");
    for (i = 0; i < m; i++) {
        int s = sekunde(u[i]);
        if (u[i] < 0) printf("-");
        printf("%d stepeni %d minuta %d sekundi\n", s / 3600, s % 3600 / 60, s % 60);
    }
    return 0;
}
