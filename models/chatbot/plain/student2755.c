#include <stdio.h>
#include <math.h>

#define PI 3.1415926

int main()
{
    double angles[500];
    int n;

    // Read the number of angles
    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    // Read the angles (in radians)
    for (int i = 0; i < n; i++)
    {
        scanf("%lf", &angles[i]);
    }

    printf("Uglovi su:\n");

    for (int i = 0; i < n; i++)
    {
        // Convert radians to decimal degrees
        double decimalDegrees = fabs(angles[i]) * 180.0 / PI;

        // Split into degrees, minutes and seconds
        int degrees = (int)decimalDegrees;
        double decimalMinutes = (decimalDegrees - degrees) * 60.0;
        int minutes = (int)decimalMinutes;
        int seconds = (int)round((decimalMinutes - minutes) * 60.0);

        // Handle overflow caused by rounding
        if (seconds == 60)
        {
            seconds = 0;
            minutes++;
        }
        if (minutes == 60)
        {
            minutes = 0;
            degrees++;
        }

        // Angles with more than 30 seconds are left out
        if (seconds > 30)
        {
            continue;
        }

        printf("%s%d stepeni %d minuta %d sekundi\n",
               angles[i] < 0 ? "-" : "", degrees, minutes, seconds);
    }

    return 0;
}
