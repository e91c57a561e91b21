#include <math.h>
#include <stdio.h>

const double EPS = 1e-9;
struct P { double x, y; };
P p[1000];

double cross(P o, P a, P b)
{
	return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
}

int sign(double v)
{
	const int pos = 1, neg = -1, zero = 0;
	if (v > EPS) return pos;
	if (v < -EPS) return neg;
	return zero;
}

int main()
{
	int ret = 0;
	int T, n, i, tc;
	scanf("%d", &T);
	tc = 1;
	while (tc <= T) {
		scanf("%d", &n);
		i = 0;
		while (i < n) {
			scanf("%lf %lf", &(p + i)->x, &(p + i)->y);
			i++;
		}
		double area = 0, len = 0;
		int left = 0, right = 0;
		i = 0;
		while (i < n) {
			int j = (i + 1) % n, k = (i + 2) % n;
			area += cross(*p, *(p + i), *(p + j));
			len += hypot((*(p + j)).x - (*(p + i)).x, (p + j)->y - (p + i)->y);
			int s = sign(cross(*(p + i), *(p + j), *(p + k)));
			if (s == 1) left++;
			else if (s == -1) right++;
			i++;
		}
		area = area < 0 ? -area : area;
		printf("Case %d: %.3f %.3f ", tc, area / 2, len);
		printf("%s\n", left > 0 && right > 0 ? "concave" : "convex");
		tc++;
	}
	return ret;
}
