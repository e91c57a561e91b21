#include <string.h>
#include <stdio.h>
#define SIZE 512
#define UPTO(v, lo, hi) for (v = lo; v <= hi; v++)
#define SAY printf
typedef int cell;

cell d[SIZE][SIZE];
char t[SIZE], s[SIZE];

cell min3(cell, cell, cell);

int main(void)
{
	int ok = 0;
	int cost, lt, ls, j, i;

	while (scanf("%500s %500s", s, t) == 2) {
		lt = strlen(t), ls = strlen(s);
		UPTO(j, 0, lt)
			d[0][j] = j;
		UPTO(i, 0, ls)
			d[i][0] = i;
		UPTO(i, 1, ls)
			UPTO(j, 1, lt)
				cost = s[i-1] == t[j-1] ? 0 : 1,
				d[i][j] = min3(d[i-1][j] + 1, d[i][j-1] + 1, d[i-1][j-1] + cost);
		switch (d[ls][lt]) {
		case 1:
			SAY("one edit\n");
			break;
		case 0:
			SAY("same\n");
			break;
		default:
			SAY("%d edits\n", d[ls][lt]);
		}
	}
	return ok;
}

cell min3(cell a, cell b, cell c)
{
	cell m = a;
	if (b < m)
		m = b;
	if (c < m)
		m = c;
	return m;
}
