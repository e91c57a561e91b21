#include <cstdio>
int roll();
template <int Sides> int face() { return Sides / 2; }
template <> int face<6>() { return 5; }
template int face<20>();
int main() { printf("%d\n", roll()); }
