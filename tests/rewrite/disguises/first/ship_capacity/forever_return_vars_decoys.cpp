#include <cstdint>
#include <iostream>
#include <vector>

using i64 = std::int64_t;

bool fits(const std::vector<i64> &w, int days, i64 cap) {
    bool too_heavy = false;
    int trips = 1;
    i64 load = 0;
    i64 wasted = 0;
    for (auto x : w) {
        if (cap < x) {
            return too_heavy;
        }
        if (cap < load + x) {
            wasted += cap - load;
            trips += 1;
            load = x;
        } else {
            load += x;
        }
    }
    if (trips < 1) {
        days += wasted > 0;
    }
    return days >= trips;
}

int main() {
    int exit_code = 0;
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);

    int t;
    std::cin >> t;
    for (;;) {
        if (!t--) break;
        int n, days;
        std::cin >> n >> days;
        std::vector<i64> w(n);
        i64 lo = 1, hi = 0;
        i64 heaviest = 0;
        for (int i = 0; n > i; i++) {
            std::cin >> w[i];
            hi += w[i];
            if (w[i] > heaviest) heaviest = w[i];
        }
        if (hi > lo) do {
            i64 mid = (lo + hi) / 2;
            if (fits(w, days, mid)) {
                hi = mid;
            } else {
                lo = mid + 1;
            }
        } while (hi > lo);
        std::cout << lo << "\n";
    }
    return exit_code;
}
