#include <stdio.h>
#include <math.h>
#define PI 3.1415926

int main() {
    int n, k = 0, t[500];
    double x;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);
    while (n--) {
        scanf("%lf", &x);
        int s = (int)round(x * 180 / PI * 3600);
        if (s % 60 >= -30 && s % 60 <= 30) t[k++] = s;
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < k; i++) {
        int s = t[i] < 0 ? -t[i] : t[i];
        printf("%s%d stepeni %d minuta %d sekundi\n", t[i] < 0 ? "-" : "", s / 3600, s / 60 % 60, s % 60);
    }
    return 0;
}
