#include <iostream>
using namespace std;
namespace lib { inline namespace v2 { inline int version() { return 2; } } }
struct Conf { static inline int depth = 3; };
__attribute__((always_inline)) inline int sq(int x) { return x * x; }
static inline int spare(int x) { return x + 1; }
int main() {
    int n; cin >> n;
#ifdef EXTRA
    n = spare(n);
#endif
    cout << sq(n) + lib::version() + Conf::depth << '\n';
}
