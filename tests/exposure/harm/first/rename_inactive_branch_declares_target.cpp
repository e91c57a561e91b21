#include <iostream>
using namespace std;
int main() {
    int tc; cin >> tc;
    for (int kase = 1; kase <= tc; ++kase) {
        int zz = kase * kase;
        {
#ifdef TRACE
            int t = 90, i = 80, n = 70, ans = 60, value = 50, result = 40;
            cout << t + i + n + ans + value + result << ' ';
#endif
            cout << tc << ' ' << kase << ' ' << zz << '\n';
        }
    }
}
