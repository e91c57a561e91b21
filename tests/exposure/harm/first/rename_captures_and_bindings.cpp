#include <iostream>
#include <utility>
using namespace std;
struct Opt { int tc; int kase; };
int main() {
    int tc; cin >> tc;
    int kase = 1;
    Opt o{.tc = tc, .kase = kase};
    auto [zz, Row_Count] = pair{o.tc, o.kase};
    auto f = [tc = tc + 1, &kase, t = 50, i = 7](int n) mutable { kase += tc++ + t + i; return n + tc; };
    int got = f(zz);
    cout << got << ' ' << kase << ' ' << tc << ' ' << Row_Count << '\n';
}
