#define SP(c) ((c)==' '||(c)=='\t')

int
count_words(const char *s)
{
	int n=0, in=0;
	/* a word starts after a blank */
	for (; *s; s++)
		if (SP(*s)) in=0;
		else if (!in) in=1, n++;
	return (n);
}

double
half_of(int n)
{
	return (n/2.0);
}
