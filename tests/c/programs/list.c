#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define EACH(item, list) for (item = list; item != NULL; item = item->next)

typedef struct node {
    int value;
    struct node *next;
} node;

typedef enum { ODD, EVEN } parity;

static node *push(node *list, int value) {
    node *new = malloc(sizeof(node));
    new->value = value;
    new->next = list;
    return new;
}

static int total(void *data, parity class) {
    node *this;
    int sum = 0;
    EACH(this, data) {
        if ((this->value % 2 == 0) == (class == EVEN)) {
            sum += this->value;
        }
    }
    return sum;
}

int main(void) {
    node *list = NULL;
    int count, value, i;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (i = 0; i < count; i++) {
        scanf("%d", &value);
        list = push(list, value);
    }
    printf("%d %d\n", total(list, ODD), total(list, EVEN));
    puts("done");
    return 0;
}
