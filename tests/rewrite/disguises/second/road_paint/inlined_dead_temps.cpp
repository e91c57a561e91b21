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
    int widest = 0;
    for (auto &s : a) {
        cin >> s.fi >> s.se;
        if (s.fi > s.se) swap(s.fi, s.se);
        widest = max(widest, s.se - s.fi);
    }
    sort(a.begin(), a.end());
    for (auto &s : a) {
        bool apart = b.empty() || b.back().se < s.fi;
        if (apart) b.pb(s);
        else {
            int reach = max(b.back().se, s.se);
            b.back().se = reach;
        }
    }
    if (b.size() > a.size()) b.resize(a.size());
    long long total = 0;
    for (auto &s : b) {
        int len = s.se - s.fi;
        total += len;
    }
    cout << b.size() << " " << total << "\n";
    int q; cin >> q;
    vector<int> asked;
    while (q--) {
        int x; cin >> x;
        asked.pb(x);
        bool found = false;
        int lo = 0, hi = (int)b.size() - 1;
        while (lo <= hi) {
            int mid = (lo + hi) / 2;
            if (x < b[mid].fi) hi = mid - 1;
            else if (x > b[mid].se) lo = mid + 1;
            else { found = true; break; }
        }
        cout << (found ? "YES" : "NO") << "\n";
    }
}
