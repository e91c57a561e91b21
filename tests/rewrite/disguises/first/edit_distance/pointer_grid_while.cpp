#include <stdio.h>
#include <string.h>

char src[0x200], dst[1 << 9];
int grid[2 * 256][500 + 12];

int smallest(int x, int y, int z)
{
	int low = x;
	if (y < low)
		low = y;
	if (z < low)
		low = z;
	return low;
}

int main(void)
{
	int r, c, rows, cols, sub;

	for (; scanf("%500s %500s", src, dst) == 1 + 1;) {
		rows = strlen(src);
		cols = strlen(dst);
		r = 0;
		while (r <= rows) {
			**(grid + r) = r;
			r++;
		}
		c = 0;
		while (c <= cols) {
			*(*grid + c) = c;
			c++;
		}
		r = 1;
		while (r <= rows) {
			c = 1;
			while (c <= cols) {
				sub = *(src + r - 1) == *(dst + c - 1) ? 0x0 : 0x1;
				*(*(grid + r) + c) = smallest(*(*(grid + r - 1) + c) + 1, *(*(grid + r) + c - 1) + 1, *(*(grid + r - 1) + c - 1) + sub);
				c++;
			}
			r++;
		}
		switch (*(*(grid + rows) + cols)) {
		case 0x0:
			printf("\163ame\n");
			break;
		case 0x1:
			printf("one\040edit\n");
			break;
		default:
			printf("%d\040edits\n", *(*(grid + rows) + cols));
		}
	}
	return 0;
}
