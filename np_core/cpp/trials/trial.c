/* What np-cli doctor parses: the parts of the library that most programs lean on. */
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_value(const void *a, const void *b) { return *(const uint8_t *)a - *(const uint8_t *)b; }

int main(void) {
    char *word = malloc(100);
    assert(word != NULL);
    bool has_word = scanf("%99s", word) == 1;
    if (has_word && isalpha((unsigned char)word[0])) {
        qsort(word, strlen(word), 1, by_value);
        printf("%s %f\n", word, sqrt(strlen(word)));
    }
    free(word);
    return EXIT_SUCCESS;
}
