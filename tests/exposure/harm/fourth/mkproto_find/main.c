#include <stdio.h>

int main(void)
{
	printf("%g\n", half_of(count_words("one two three")));
	return (0);
}
