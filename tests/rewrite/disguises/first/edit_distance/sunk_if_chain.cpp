#include <stdio.h>
#include <string.h>

char s[512];
char t[512];
int d[512][512];

int min3(int a, int b, int c)
{
	int m = a;
	m = b < m ? b : m;
	m = c < m ? c : m;
	return m;
}

int main(void)
{
	while (scanf("%500s %500s", s, t) == 2) {
		int ls = strlen(s);
		int lt = strlen(t);
		for (int i = 0; i <= ls; ++i)
			d[i][0] = i;
		for (int j = 0; j <= lt; ++j)
			d[0][j] = j;
		for (int i = 1; i <= ls; ++i)
			for (int j = 1; j <= lt; ++j) {
				int cost;
				if (s[i-1] == t[j-1])
					cost = 0;
				else
					cost = 1;
				d[i][j] = min3(d[i-1][j] + 1, d[i][j-1] + 1, d[i-1][j-1] + cost);
			}
		if (d[ls][lt] == 0)
			printf("same\n");
		else if (d[ls][lt] == 1)
			printf("one edit\n");
		else
			printf("%d edits\n", d[ls][lt]);
	}
	return 0;
}
