#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX_ANGLES 500

/* Returns the magnitude of the angle in whole arc seconds. */
static long radians_to_seconds(double radians)
{
    double degrees = fabs(radians) * 180.0 / PI;
    return lround(degrees * 3600.0);
}

/* Removes angles with more than 30 seconds and returns the new length. */
static int filter_angles(double angles[], int n)
{
    int count = 0;

    for (int i = 0; i < n; i++) {
        if (radians_to_seconds(angles[i]) % 60 <= 30)
            angles[count++] = angles[i];
    }
    return count;
}

int main(void)
{
    double angles[MAX_ANGLES];
    int n;

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++)
        scanf("%lf", &angles[i]);

    n = filter_angles(angles, n);

    printf("Uglovi su:\n");
    for (int i = 0; i < n; i++) {
        long total = radians_to_seconds(angles[i]);

        if (angles[i] < 0 && total > 0)
            putchar('-');
        printf("%ld stepeni %ld minuta %ld sekundi\n", total / 3600, total % 3600 / 60, total % 60);
    }

    return 0;
}
