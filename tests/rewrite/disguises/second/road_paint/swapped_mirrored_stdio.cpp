#include <algorithm>
#include <cstdio>
#include <vector>
#define fi first
#define se second
#define pb push_back
using namespace std;
using seg = pair<int, int>;

int main() {
    int n; scanf("%d", &n);
    vector<seg> a(n), b;
    for (auto &s : a) {
        scanf("%d%d", &s.fi, &s.se);
        if (s.se < s.fi) swap(s.fi, s.se);
    }
    sort(a.begin(), a.end());
    for (auto &s : a) {
        if (!b.empty() && s.fi <= b.back().se) b.back().se = max(b.back().se, s.se);
        else b.pb(s);
    }
    long long total = 0;
    for (auto &s : b) total += s.se - s.fi;
    printf("%zu %lld\n", b.size(), total);
    auto covered = [&](int x) {
        int lo = 0, hi = (int)b.size() - 1;
        while (hi >= lo) {
            int mid = (lo + hi) / 2;
            if (b[mid].fi <= x) {
                if (b[mid].se >= x) return true;
                else lo = mid + 1;
            } else hi = mid - 1;
        }
        return false;
    };
    int q; scanf("%d", &q);
    while (q--) {
        int x; scanf("%d", &x);
        if (!covered(x)) puts("NO");
        else puts("YES");
    }
}
