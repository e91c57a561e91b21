#include <stdio.h>
#include <string.h>
#include <stdlib.h>
#include <ctype.h>
#include <limits.h>
#include <stddef.h>
using namespace std;
long long gcd(long long a, long long b) { puts("step"); return b ? gcd(b, a % b) : a; }
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d %d %d %c\n", (int)gcd(a, b), (int)strlen("x"), atoi("4") + CHAR_BIT, toupper('a')); }
