#include <iostream>
using namespace std;
int main() {
    int n, s = 0; cin >> n;
    switch (n) {
    case 1:
        s += 1;
        // fall through
    case 2:
        s += 10;
        /* FALLTHRU */
    case 3:
        s += 100;
        break;
    }
    cout << s << '\n';
}
