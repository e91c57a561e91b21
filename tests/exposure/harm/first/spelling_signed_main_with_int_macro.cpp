#include <iostream>
using namespace std;
#define int long long
template <class T> int width(T) { return sizeof(T); }
signed main(void) { int n; cin >> n; unsigned int u = 1; signed s = 2; cout << n * 2 << ' ' << width(u) << ' ' << width(s) << '\n'; }
