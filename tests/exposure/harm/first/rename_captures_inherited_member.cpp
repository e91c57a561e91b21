#include <iostream>
using namespace std;
struct Base { int n = 100, t = 200, ans = 300, result = 400, value = 500, i = 600, rowCount = 700, row_count = 800; };
int Row_Count;
struct Job : Base {
    int go(int tc) { int zz = 0; for (int kase = 0; kase < tc; ++kase) zz += Row_Count + t + i + ans; return zz + result + value + n; }
};
int main() { cin >> Row_Count; cout << Job().go(2) << '\n'; }
