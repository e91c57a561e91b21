#define main solution_main
#include "../solution.cpp"
#undef main
int main() { solution_main(); ll r = Slow_Power(3, MAX_ITEMS); cout << r << ' ' << MODULUS << '\n'; }
