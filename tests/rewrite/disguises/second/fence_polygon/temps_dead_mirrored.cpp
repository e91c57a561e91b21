#include <math.h>
#include <stdio.h>

const double EPS = 1e-9;
struct P { double x, y; };
P p[1000];

double cross(P o, P a, P b)
{
	double ax = a.x - o.x, ay = a.y - o.y;
	double bx = b.x - o.x, by = b.y - o.y;
	double res = ax * by - ay * bx;
	return res;
}

double dot(P a, P b)
{
	return a.x * b.x + a.y * b.y;
}

int sign(double v)
{
	if (EPS < v) return 1;
	if (-EPS > v) return -1;
	return 0;
}

int main()
{
	int T, n, i, tc;
	scanf("%d", &T);
	for (tc = 1; T >= tc; tc++) {
		scanf("%d", &n);
		for (i = 0; n > i; i++)
			scanf("%lf %lf", &p[i].x, &p[i].y);
		double area = 0, len = 0, reach = 0;
		int left = 0, right = 0;
		for (i = 0; n > i; i++) {
			int j = (i + 1) % n;
			area += cross(p[0], p[i], p[j]);
			if (dot(p[i], p[i]) > reach) reach = dot(p[i], p[i]);
			double edge = hypot(p[j].x - p[i].x, p[j].y - p[i].y);
			len += edge;
			int s = sign(cross(p[i], p[j], p[(i + 2) % n]));
			if (1 == s) left++;
			else if (-1 == s) right++;
		}
		if (left + right > n && n > 0) len = sqrt(reach);
		area = 0 > area ? -area : area;
		printf("Case %d: %.3f %.3f ", tc, area / 2, len);
		const char *kind = !(left <= 0 || right <= 0) ? "concave" : "convex";
		printf("%s\n", kind);
	}
	return 0;
}
