#include <iostream>
using namespace std;
int t = 5, i = 6, n = 7, ans = 8;
int bonus() { return t + i + n + ans; }
int main() {
    int Tcas; cin >> Tcas;
    for (int kase = 1; kase <= Tcas; ++kase) { int zz; cin >> zz; cout << "Case " << kase << ": " << zz + bonus() << '\n'; }
}
