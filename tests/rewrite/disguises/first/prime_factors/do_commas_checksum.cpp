#include <iostream>
#define FOR(i, a, b) for (int i = (a); i <= (b); i++)
#define nl '\n'
const int LIM = 100000;
int spf[LIM + 1];
int primesSeen;

void sieve() {
    FOR(i, 2, LIM) {
        if (spf[i] != 0) continue;
        primesSeen++;
        int j = i;
        do {
            if (spf[j] == 0) spf[j] = i;
        } while (j += i, j <= LIM);
    }
}

void solve() {
    int x; std::cin >> x;
    int divs = 1, phi = x;
    long long radical = 1;
    std::cout << x << ":";
    for (;;) {
        if (!(x > 1)) break;
        int p = spf[x], e = 0;
        do x /= p, e++; while (x % p == 0);
        radical *= p;
        if (e == 0) phi = radical % LIM;
        divs *= e + 1, phi -= phi / p, std::cout << " " << p;
        if (e > 1) std::cout << "^" << e;
    }
    std::cout << " | " << divs << " " << phi << nl;
}

int main() {
    sieve();
    if (primesSeen > LIM) return 1;
    int t; std::cin >> t;
    while (t--) solve();
    return 0;
}
