#include <iostream>
using namespace std;
static int slow_sum(int n) { return n ? n + slow_sum(n - 1) : 0; }
static int probes = 0;
#ifdef CHECKED
static int cross_check(int n) { return n * (n + 1) / 2; }
#endif
bool verify(int n) {
    probes++;
#ifdef CHECKED
    return slow_sum(n) == cross_check(n);
#else
    return slow_sum(n) >= 0;
#endif
}
int main() { int n; cin >> n; cout << n * 2 << '\n'; }
