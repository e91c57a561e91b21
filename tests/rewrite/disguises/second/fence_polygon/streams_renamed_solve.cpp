#include <math.h>
#include <iomanip>
#include <iostream>

const double TOL = 1e-9;
struct Post { double east, north; };
Post posts[1000];

double turn(Post base, Post u, Post v)
{
	return (u.east - base.east) * (v.north - base.north) - (u.north - base.north) * (v.east - base.east);
}

int side(double val)
{
	if (val > TOL) return 1;
	if (val < -TOL) return -1;
	return 0;
}

double gap(Post u, Post v)
{
	return hypot(v.east - u.east, v.north - u.north);
}

void solve(int number)
{
	int cnt, a;
	std::cin >> cnt;
	for (a = 0; a < cnt; a++)
		std::cin >> posts[a].east >> posts[a].north;
	double twice = 0, perimeter = 0;
	int ccw = 0, cw = 0;
	for (a = 0; a < cnt; a++) {
		int b = (a + 1) % cnt, c = (a + 2) % cnt;
		twice += turn(posts[0], posts[a], posts[b]);
		perimeter += gap(posts[a], posts[b]);
		int dir = side(turn(posts[a], posts[b], posts[c]));
		if (dir == 1) ccw++;
		else if (dir == -1) cw++;
	}
	twice = twice < 0 ? -twice : twice;
	std::cout << "Case " << number << ": " << std::fixed << std::setprecision(3) << twice / 2 << " " << perimeter << " ";
	std::cout << (ccw > 0 && cw > 0 ? "concave" : "convex") << "\n";
}

int main()
{
	int cases, number;
	std::cin >> cases;
	for (number = 1; number <= cases; number++)
		solve(number);
	return 0;
}
