#include <stdio.h>
#include <stdbool.h>
#include <math.h>

#define PI 3.1415926
#define MAX_N 500

static long to_arcseconds(double radians) {
    return lround(fabs(radians) * (180.0 / PI) * 3600.0);
}

static bool should_remove(double radians) {
    return to_arcseconds(radians) % 60 > 30;
}

static void print_angle(double radians) {
    long total = to_arcseconds(radians);
    const char *sign = (radians < 0 && total != 0) ? "-" : "";

    printf("%s%ld stepeni %ld minuta %ld sekundi\n",
           sign, total / 3600, (total / 60) % 60, total % 60);
}

int main(void) {
    double angles[MAX_N];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        scanf("%lf", &angles[i]);
    }

    int kept = 0;
    for (int i = 0; i < n; i++) {
        if (!should_remove(angles[i])) {
            angles[kept++] = angles[i];
        }
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < kept; i++) {
        print_angle(angles[i]);
    }

    return 0;
}
