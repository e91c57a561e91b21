#include <iostream>
#include <vector>
using namespace std;
struct Num { int v; Num(int x) : v(x) {} };
struct Holder { int v; Holder(Num n) : v(n.v) {} };
template <bool B> int flag() { return B; }
template <class... A> int sum(A... a) { return (a + ...); }
int pick(int a, int b = 9) { return a * 10 + b; }
int main() {
    int n; cin >> n;
    Holder h((Num(n)));
    decltype((n)) r = (n); r++;
    int k = 0;
    cout << (h.v) << ' ' << flag<(3 > 2)>() << ' ' << sum(1, (n)) << ' ' << pick((k++, n)) << ' ' << -(-n) << ' ' << (n & 1) << ' ' << sizeof(n) * 2 << '\n';
}
