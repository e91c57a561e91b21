#include <iostream>
using namespace std;
int total = 40;
int main() {
    int n; cin >> n;
    int *p = &n, q = 3, &r = n, a[2] = {q, r};
    struct { int v; } u = {1}, w = {2};
    u = w;
    auto x = 1;
    auto y = 2.5;
    static int s = 1;
    int z __attribute__((aligned(64))) = 4, k = 5;
    const char *c = "ab", d = 'e';
    if (int e = n, f = e + 1; f > 2) cout << f;
    if (n) int total = 1, other = total;
    cout << *p << a[1] << u.v << x + y << s << z << k << c << d << sizeof q << total << '\n';
}
