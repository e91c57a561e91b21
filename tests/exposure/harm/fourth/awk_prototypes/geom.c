double
rect_area(double w, double h)
{
	return (w * h);
}

long
tri_number(int n)
{
	long s; int i;
	for (s = 0, i = 1; i <= n; i++)
		s += i;
	return (s);
}
