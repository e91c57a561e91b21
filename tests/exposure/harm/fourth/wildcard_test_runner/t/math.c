/* a test returns zero when it is happy */
int
test_sum(void)
{
	int sm = 0, k;
	for (k = 0; k < 5; k++) sm += k;
	return (sm != 10);
}

int
test_shift(void)
{
	return ((1 << 4) != 16);
}
