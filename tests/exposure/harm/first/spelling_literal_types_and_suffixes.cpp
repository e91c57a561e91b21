#include <iostream>
#include <cstring>
using namespace std;
unsigned long operator"" _len(const char *s) { return strlen(s); }
template <char... C> int operator"" _sum() { int s = 0; for (char c : {C...}) s += c; return s; }
int main() {
    cout << 1000000_len << ' ' << 0xff_sum << ' ' << 1.50_len << ' ' << 1E5_sum << '\n';
    cout << sizeof(0xFFFFFFFF) << sizeof(4294967295) << ' ' << -0x80000000 << ' ' << 010 << ' ' << 1000000007 / 2 << ' ' << (1e9 + 7) / 2 << '\n';
    cout << 1ll << ' ' << sizeof(1.l) << ' ' << 0x1e + 1 << ' ' << "\x41" "B" << '\12';
    int k = 0; for (;;) { if (++k > 2) break; } do { k++; } while (0); do { if (k++ > 6) break; } while (1); cout << k << '\n';
}
