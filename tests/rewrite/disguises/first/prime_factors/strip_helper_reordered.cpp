#include <iostream>
using namespace std;
#define nl '\n'
#define FOR(i, a, b) for (int i = (a); i <= (b); i++)
const int LIM = 100000;
int spf[LIM + 1];

int strip(int &value, int factor) {
    int times = 0;
    while (0 == value % factor) {
        times++;
        value /= factor;
    }
    return times;
}

void solve() {
    int x;
    cin >> x;
    cout << x << ":";
    int phi = x;
    int divs = 1;
    while (1 < x) {
        int p = spf[x];
        cout << " " << p;
        phi -= phi / p;
        int e = strip(x, p);
        if (1 < e) cout << "^" << e;
        divs *= e + 1;
    }
    cout << " | " << divs << " " << phi << nl;
}

void mark(int i) {
    if (0 != spf[i]) return;
    for (int j = i; LIM >= j; j += i)
        if (0 == spf[j]) spf[j] = i;
}

void sieve() {
    FOR(i, 2, LIM) mark(i);
}

int main() {
    int t;
    cin >> t;
    sieve();
    while (t--) solve();
    return 0;
}
