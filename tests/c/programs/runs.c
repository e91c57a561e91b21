#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define EACH(i, count) for (i = 0; i < count; i++)

typedef int bool;

static int longest(const int values[], int count) {
    int best = 0, length = 0, i;
    EACH(i, count) {
        bool rises = i > 0 && values[i] > values[i - 1];
        if (rises) {
            length++;
        } else {
            length = 1;
        }
        if (length > best) {
            best = length;
        }
    }
    return best;
}

int main(void) {
    int values[100];
    int count, i;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    EACH(i, count) {
        scanf("%d", &values[i]);
    }
    printf("%d\n", longest(values, count));
    puts("done");
    return 0;
}
