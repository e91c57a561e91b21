unsigned mix(unsigned x);
int pop(unsigned x);
int isqrt(int n);
