#include <iostream>
using namespace std;
int best = 1;
#define CURRENT (best)
decltype(auto) cell() { return CURRENT; }
int main() { auto &&r = cell(); cin >> r; cout << best << '\n'; }
