#include <algorithm>
#include <iostream>
#include <vector>

bool covered(const std::vector<std::pair<int, int>> &b, int x) {
    bool hit = true, miss = false;
    int lo = 0, hi = (int)b.size() - 1;
    while (lo <= hi) {
        int mid = (lo + hi) / 2;
        if (x < b[mid].first) hi = mid - 1;
        else if (x > b[mid].second) lo = mid + 1;
        else return hit;
    }
    return miss;
}

int main() {
    int n; std::cin >> n;
    std::vector<std::pair<int, int>> a(n), b;
    for (auto &s : a) {
        std::cin >> s.first >> s.second;
        if (s.first > s.second) std::swap(s.first, s.second);
    }
    std::sort(a.begin(), a.end());
    for (auto &s : a) {
        if (b.empty() || b.back().second < s.first) b.push_back(s);
        else b.back().second = std::max(b.back().second, s.second);
    }
    long long total = 0;
    for (auto &s : b) total += s.second - s.first;
    std::cout << b.size() << " " << total << "\n";
    int q; std::cin >> q;
    while (q--) {
        int x; std::cin >> x;
        std::cout << (covered(b, x) ? "YES" : "NO") << "\n";
    }
}
