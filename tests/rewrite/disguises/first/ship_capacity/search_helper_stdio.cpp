#include <cstdio>
#include <vector>

bool fits(const std::vector<long long> &w, int days, long long cap) {
    int trips = 1;
    long long load = 0;
    for (auto x : w) {
        if (x > cap) {
            return false;
        }
        long long next = load + x;
        if (next > cap) {
            trips += 1;
            load = x;
        } else {
            load = next;
        }
    }
    bool in_time = trips <= days;
    return in_time;
}

long long search(const std::vector<long long> &w, int days, long long lo, long long hi) {
    while (lo < hi) {
        long long both = lo + hi;
        long long mid = both / 2;
        bool ok = fits(w, days, mid);
        if (ok) {
            hi = mid;
        } else {
            lo = mid + 1;
        }
    }
    return lo;
}

int read_int() {
    int v;
    std::scanf("%d", &v);
    return v;
}

int main() {
    int t = read_int();
    while (t--) {
        int n = read_int();
        int days = read_int();
        std::vector<long long> w(n);
        long long hi = 0;
        for (int i = 0; i < n; i++) {
            std::scanf("%lld", &w[i]);
            hi += w[i];
        }
        std::printf("%lld\n", search(w, days, 1, hi));
    }
    return 0;
}
