#include <cstdio>
#define PICK(a, b, c, name, ...) name
#define ADD1(a) (a)
#define ADD2(a, b) ((a) + (b))
#define ADD3(a, b, c) ((a) + (b) + (c))
#define ADD(...) PICK(__VA_ARGS__, ADD3, ADD2, ADD1)(__VA_ARGS__)
#define SAY(f, ...) printf(f "\n" __VA_OPT__(,) __VA_ARGS__)
#define OLD(f, args...) printf(f "\n", ##args)
int main() { int a, b; scanf("%d %d", &a, &b); SAY("start"); OLD("next"); SAY("%d", ADD(a, b) * ADD(a, b, 3)); OLD("%d", ADD(b)); }
