#include <iostream>
using namespace std;
#define FOR(i, a, b) for (int i = (a); i <= (b); i++)
#define nl '\n'
const int LIM = 100000;
int spf[LIM + 1];

void sieve() {
    FOR(i, 2, LIM) {
        if (spf[i] != 0) continue;
        for (int j = i; j <= LIM; j += i)
            if (spf[j] == 0) spf[j] = i;
    }
}

void solve() {
    int x; cin >> x;
    int divs = 1, phi = x;
    cout << x << ":";
    while (x > 1) {
        int p = spf[x], e = 0;
        while (x % p == 0) {
            x /= p;
            e++;
        }
        divs *= e + 1;
        phi -= phi / p;
        cout << " " << p;
        if (e > 1) cout << "^" << e;
    }
    cout << " | " << divs << " " << phi << nl;
}

int main() {
    sieve();
    int t; cin >> t;
    while (t--) solve();
    return 0;
}
