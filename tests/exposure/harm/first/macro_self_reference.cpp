#include <iostream>
using namespace std;
int weight(int x) { return x + 1; }
int base = 7;
#define weight(x) (2 * weight(x))
#define base (base + 100)
#define twice(x) ((x) + (x))
int main() { int n; cin >> n; cout << weight(weight(n)) << ' ' << (weight)(n) << ' ' << twice(base) << '\n'; }
