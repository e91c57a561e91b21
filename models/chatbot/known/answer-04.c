#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI 3.1415926
#define MAX_N 500

int main(void) {
    long total[MAX_N];
    int n, count = 0;

    printf("Unesite broj uglova: ");
    if (scanf("%d", &n) != 1 || n < 0 || n > MAX_N) {
        return 1;
    }

    for (int i = 0; i < n; i++) {
        double radians;
        if (scanf("%lf", &radians) != 1) {
            return 1;
        }

        // Rounding the total number of seconds takes care of all carries
        long seconds = lround(radians * 180.0 / PI * 3600.0);

        if (labs(seconds) % 60 <= 30) {
            total[count++] = seconds;
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < count; i++) {
        long t = labs(total[i]);
        printf("%s%ld stepeni %ld minuta %ld sekundi\n",
               total[i] < 0 ? "-" : "", t / 3600, (t / 60) % 60, t % 60);
    }

    return 0;
}
