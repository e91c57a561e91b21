#include <stdio.h>
#include <stdlib.h>
#include <math.h>

#define PI 3.1415926
#define MAX_ANGLES 500

typedef struct {
    int negative;
    int degrees;
    int minutes;
    int seconds;
} Angle;

/* Converts radians to degrees/minutes/seconds, rounded to the nearest second. */
static Angle from_radians(double radians)
{
    long total = lround(radians * 180.0 / PI * 3600.0);
    Angle a;

    a.negative = total < 0;
    total = labs(total);
    a.degrees = (int)(total / 3600);
    a.minutes = (int)(total / 60 % 60);
    a.seconds = (int)(total % 60);
    return a;
}

int main(void)
{
    Angle angles[MAX_ANGLES];
    int n, count = 0;

    printf("Unesite broj uglova: ");
    if (scanf("%d", &n) != 1 || n < 0 || n > MAX_ANGLES)
        return 1;

    for (int i = 0; i < n; i++) {
        double radians;
        if (scanf("%lf", &radians) != 1)
            return 1;

        /* Keep only angles with at most 30 seconds. */
        Angle a = from_radians(radians);
        if (a.seconds <= 30)
            angles[count++] = a;
    }

    printf("Uglovi su:\n");
    for (int i = 0; i < count; i++) {
        printf("%s%d stepeni %d minuta %d sekundi\n",
               angles[i].negative ? "-" : "",
               angles[i].degrees, angles[i].minutes, angles[i].seconds);
    }

    return 0;
}
