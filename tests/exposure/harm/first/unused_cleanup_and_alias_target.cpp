#include <cstdio>
static void release(int *p) { printf("release %d\n", *p); }
extern "C" { int real_cost(int x) { return x + 40; } }
int cost(int) __attribute__((alias("real_cost")));
int main() { int guard __attribute__((cleanup(release))) = 7; printf("%d\n", cost(2)); }
