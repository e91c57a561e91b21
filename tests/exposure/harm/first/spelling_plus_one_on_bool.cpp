#include <iostream>
using namespace std;
template <class T> int bump(T i) { i += 1; return i; }
int main() {
    bool seen = false; seen += 1;
    for (bool i = false; !i; i += 1) cout << "once\n";
    int a[3] = {5, 6, 7}; int *p = a; *p += 1;
    int k = 0; k += 1 << 2; k += 1, k += 1 ? 2 : 3;
    cout << seen << bump(false) << bump(4) << ' ' << *p << ' ' << k << '\n';
}
