#include <stdio.h>
#include <math.h>

#define PI 3.1415926
#define MAX 500

int main() {
    int n, count = 0;
    int deg[MAX], min[MAX], sec[MAX], neg[MAX];

    printf("Unesite broj uglova: ");
    scanf("%d", &n);

    for (int i = 0; i < n; i++) {
        double rad;
        scanf("%lf", &rad);

        // Work in whole seconds so that carries are handled automatically
        int totalSeconds = (int)round(fabs(rad) * 180.0 / PI * 3600.0);

        // Skip angles whose seconds part is greater than 30
        if (totalSeconds % 60 > 30) {
            continue;
        }

        neg[count] = (rad < 0 && totalSeconds > 0);
        deg[count] = totalSeconds / 3600;
        min[count] = (totalSeconds % 3600) / 60;
        sec[count] = totalSeconds % 60;
        count++;
    }

    // Print the remaining angles
    printf("Uglovi su:\n");
    for (int i = 0; i < count; i++) {
        if (neg[i]) {
            printf("-");
        }
        printf("%d stepeni %d minuta %d sekundi\n", deg[i], min[i], sec[i]);
    }

    return 0;
}
