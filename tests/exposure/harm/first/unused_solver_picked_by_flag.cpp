#include <iostream>
using namespace std;
int brute(int n) { int s = 0; for (int i = 1; i <= n; ++i) s += i; return s; }
int quick(int n) { return n * n; }
#ifndef SOLVER
#define SOLVER quick
#endif
int main() { int n; cin >> n; cout << SOLVER(n) << '\n'; }
