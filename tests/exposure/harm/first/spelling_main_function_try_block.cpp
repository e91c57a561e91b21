#include <iostream>
using namespace std;
namespace app { void main(void) { cout << "inner\n"; } }
struct Tool { long main(void) { return 3; } };
signed main(void) try {
    app::main();
    int n;
    if (!(cin >> n)) throw Tool().main();
    cout << n << '\n';
} catch (long code) {
    cout << "bad input\n";
    return code;
}
