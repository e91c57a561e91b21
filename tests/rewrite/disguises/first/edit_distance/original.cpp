#include <stdio.h>
#include <string.h>

char s[512], t[512];
int d[512][512];

int min3(int a, int b, int c)
{
	int m = a;
	if (b < m)
		m = b;
	if (c < m)
		m = c;
	return m;
}

int main(void)
{
	int i, j, ls, lt, cost;

	while (scanf("%500s %500s", s, t) == 2) {
		ls = strlen(s);
		lt = strlen(t);
		for (i = 0; i <= ls; i++)
			d[i][0] = i;
		for (j = 0; j <= lt; j++)
			d[0][j] = j;
		for (i = 1; i <= ls; i++)
			for (j = 1; j <= lt; j++) {
				cost = s[i-1] == t[j-1] ? 0 : 1;
				d[i][j] = min3(d[i-1][j] + 1, d[i][j-1] + 1, d[i-1][j-1] + cost);
			}
		switch (d[ls][lt]) {
		case 0:
			printf("same\n");
			break;
		case 1:
			printf("one edit\n");
			break;
		default:
			printf("%d edits\n", d[ls][lt]);
		}
	}
	return 0;
}
