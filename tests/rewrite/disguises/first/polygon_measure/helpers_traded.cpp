#include <stdio.h>
#include <math.h>

const double EPS = 1e-9;

struct P
{
	double x;
	double y;
};

P p[1000];

/* index s places further round the ring */
int ahead(int at, int s, int size)
{
	return (at + s) % size;
}

/* label for the shape */
const char *verdict(int l, int r)
{
	if (l > 0 && r > 0)
		return "concave";
	return "convex";
}

double cross(P o, P a, P b)
{
	double first = (a.x - o.x) * (b.y - o.y);
	double second = (a.y - o.y) * (b.x - o.x);
	return first - second;
}

int main()
{
	int n;
	while (scanf("%d", &n) == 1 && n > 0)
	{
		for (int i = 0; i < n; i++)
			scanf("%lf %lf", &p[i].x, &p[i].y);
		double area = 0;
		double per = 0;
		int left = 0;
		int right = 0;
		for (int i = 0; i < n; i++)
		{
			int j = ahead(i, 1, n);
			area += cross(p[0], p[i], p[j]);
			double dx = p[i].x - p[j].x;
			double dy = p[i].y - p[j].y;
			per += sqrt(dx * dx + dy * dy);
			double turn = cross(p[i], p[j], p[ahead(i, 2, n)]);
			if (turn > EPS)
				left++;
			else if (turn < -EPS)
				right++;
		}
		area = area < 0 ? -area : area;
		double half = area / 2;
		printf("%.3f %.3f ", half, per);
		printf("%s\n", verdict(left, right));
	}
	return 0;
}
