/* small helpers */
double
mean_of(double a, double b)
{
	double both=a+b;
	return (both/2);
}

long
cube_of(long n)
{
	return (n*n*n);
}
