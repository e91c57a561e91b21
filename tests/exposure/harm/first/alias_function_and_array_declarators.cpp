#include <iostream>
using namespace std;
typedef int step(int);
typedef int row[3];
typedef row *row_ptr;
step inc, dbl;
int inc(int x) { return x + 1; }
int dbl(int x) { return x * 2; }
step *choose(int k) { return k & 1 ? inc : dbl; }
int main() { int n; cin >> n; row g[2] = {{1, 2, 3}, {4, 5, 6}}, h = {7}; row_ptr p = new row[2](); cout << choose(n)(g[1][0]) << ' ' << sizeof h << ' ' << sizeof *p << '\n'; delete[] p; }
