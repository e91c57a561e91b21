#include <cstdint>
#include <iostream>
#include <vector>

using i64 = std::int64_t;

bool fits(const std::vector<i64> &w, int days, i64 cap) {
    int trips = 1;
    i64 load = 0;
    for (auto x : w) {
        if (x > cap) {
            return false;
        }
        if (load + x > cap) {
            trips += 1;
            load = x;
        } else {
            load += x;
        }
    }
    return trips <= days;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    int t;
    std::cin >> t;
    while (t--) {
        int n, days;
        std::cin >> n >> days;
        std::vector<i64> w(n);
        i64 lo = 1, hi = 0;
        for (int i = 0; i < n; i++) {
            std::cin >> w[i];
            hi += w[i];
        }
        while (lo < hi) {
            i64 mid = (lo + hi) / 2;
            if (fits(w, days, mid)) {
                hi = mid;
            } else {
                lo = mid + 1;
            }
        }
        std::cout << lo << "\n";
    }
    return 0;
}
