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
	if (v > EPS) return 1;
	if (v < -EPS) return -1;
	return 0;
}

int main()
{
	int T, n, i, tc;
	scanf("%d", &T);
	for (tc = 1; tc <= T; tc++) {
		scanf("%d", &n);
		for (i = 0; i < n; i++)
			scanf("%lf %lf", &p[i].x, &p[i].y);
		double area = 0, len = 0;
		int left = 0, right = 0;
		for (i = 0; i < n; i++) {
			int j = (i + 1) % n, k = (i + 2) % n;
			area += cross(p[0], p[i], p[j]);
			len += hypot(p[j].x - p[i].x, p[j].y - p[i].y);
			int s = sign(cross(p[i], p[j], p[k]));
			if (s == 1) left++;
			else if (s == -1) right++;
		}
		area = area < 0 ? -area : area;
		printf("Case %d: %.3f %.3f ", tc, area / 2, len);
		printf("%s\n", left > 0 && right > 0 ? "concave" : "convex");
	}
	return 0;
}
