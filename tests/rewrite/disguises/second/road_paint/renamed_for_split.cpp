#include <algorithm>
#include <iostream>
#include <vector>
#define L first
#define R second
#define add push_back
using namespace std;
using Stripe = pair<int, int>;

int main() {
    int stripes, queries, spot;
    long long painted;
    cin >> stripes;
    vector<Stripe> raw(stripes);
    vector<Stripe> merged;
    for (auto &st : raw) {
        cin >> st.L >> st.R;
        if (st.L > st.R) swap(st.L, st.R);
    }
    sort(raw.begin(), raw.end());
    for (auto &st : raw) {
        if (merged.empty()) merged.add(st);
        else if (merged.back().R < st.L) merged.add(st);
        else merged.back().R = max(merged.back().R, st.R);
    }
    painted = 0;
    for (auto &st : merged) painted += st.R - st.L;
    cout << merged.size() << " " << painted << "\n";
    auto inside = [&](int pos) {
        int centre;
        for (int low = 0, high = (int)merged.size() - 1; low <= high;) {
            centre = (low + high) / 2;
            if (pos < merged[centre].L) high = centre - 1;
            else if (pos > merged[centre].R) low = centre + 1;
            else return true;
        }
        return false;
    };
    for (cin >> queries; queries--;) {
        cin >> spot;
        cout << (inside(spot) ? "YES" : "NO") << "\n";
    }
}
