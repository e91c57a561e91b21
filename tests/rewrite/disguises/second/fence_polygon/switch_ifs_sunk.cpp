#include <math.h>
#include <stdio.h>

const double EPS = 1e-9;
struct P { double x; double y; };
P p[1000];

double cross(P o, P a, P b)
{
	return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
}

int sign(double v)
{
	return v > EPS ? 1 : v < -EPS ? -1 : 0;
}

int main()
{
	int T;
	scanf("%d", &T);
	for (int tc = 1; tc <= T; ++tc) {
		int n;
		scanf("%d", &n);
		for (int i = 0; i < n; ++i)
			scanf("%lf %lf", &p[i].x, &p[i].y);
		double area = 0;
		double len = 0;
		int left = 0;
		int right = 0;
		for (int i = 0; i < n; ++i) {
			int j = (i + 1) % n;
			int k = (i + 2) % n;
			area = area + cross(p[0], p[i], p[j]);
			len = len + hypot(p[j].x - p[i].x, p[j].y - p[i].y);
			int s = sign(cross(p[i], p[j], p[k]));
			switch (s) {
			case 1: left += 1; break;
			case -1: right += 1; break;
			}
		}
		if (area < 0) area = -area;
		printf("Case %d: %.3f %.3f ", tc, area / 2, len);
		if (left > 0 && right > 0)
			printf("%s\n", "concave");
		else
			printf("%s\n", "convex");
	}
	return 0;
}
