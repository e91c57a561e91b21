#include <algorithm>
#include <iostream>
#include <vector>
#define fi first
#define se second
#define pb push_back
using namespace std;
using seg = pair<int, int>;

int main() {
    int n; cin >> n;
    vector<seg> a(n), b;
    for (auto &s : a) {
        cin >> s.fi >> s.se;
        if (s.fi > s.se) swap(s.fi, s.se);
    }
    sort(a.begin(), a.end());
    for (auto &s : a) {
        if (b.empty() || b.back().se < s.fi) b.pb(s);
        else b.back().se = max(b.back().se, s.se);
    }
    long long total = 0;
    for (auto &s : b) total += s.se - s.fi;
    cout << b.size() << " " << total << "\n";
    auto covered = [&](int x) {
        int lo = 0, hi = (int)b.size() - 1;
        while (lo <= hi) {
            int mid = (lo + hi) / 2;
            if (x < b[mid].fi) hi = mid - 1;
            else if (x > b[mid].se) lo = mid + 1;
            else return true;
        }
        return false;
    };
    int q; cin >> q;
    while (q--) {
        int x; cin >> x;
        cout << (covered(x) ? "YES" : "NO") << "\n";
    }
}
