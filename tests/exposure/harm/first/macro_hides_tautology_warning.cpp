#include <iostream>
using namespace std;
#define SAME(a, b) ((a) == (b))
#define TAKE(x, y) ((x) = (y))
#define EITHER(a, b) ((a) || (b))
#define BOTH(a, b) ((a) && (b))
int main() {
    int n, m = 0; cin >> n;
    if (SAME(n, n)) cout << "same\n";
    if (TAKE(m, n)) cout << m << '\n';
    if (EITHER(BOTH(n > 1, m > 1), n < 0)) cout << "ok\n";
}
