#include <iostream>
using namespace std;
typedef unsigned char byte_t;
typedef long long ll;
typedef const char *text;
int main() {
    int n; cin >> n;
    cout << int(byte_t(n)) << ' ' << ll(n) * 1000000000 << ' ' << ll{n} << ' ' << ll() << ' ';
    cout << text("abcdef")[2] << ' ' << sizeof(ll(n) + 1) << ' ' << sizeof ll(n) << '\n';
}
