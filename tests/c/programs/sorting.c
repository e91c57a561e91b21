#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define EACH(i, count) for (i = 0; i < count; i++)

typedef struct {
    int value;
    int place;
} entry;

static int by_value(const void *left, const void *right) {
    const entry *first = left;
    const entry *second = right;
    return first->value - second->value;
}

int main(void) {
    entry entries[100];
    int count, xor = 0, i;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    EACH(i, count) {
        scanf("%d", &entries[i].value);
        entries[i].place = i;
        xor ^= entries[i].value;
    }
    qsort(entries, count, sizeof(entry), by_value);
    EACH(i, count) {
        if (i > 0) {
            putchar(' ');
        }
        printf("%d", entries[i].place);
    }
    printf("\n%d\n", xor);
    puts("done");
    return 0;
}
