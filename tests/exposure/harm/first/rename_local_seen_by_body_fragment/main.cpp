#include <iostream>
using namespace std;
int main() {
    int tc; cin >> tc;
    int zz = 0;
    for (int kase = 0; kase < tc; ++kase) {
#include "parts/body.h"
    }
    cout << zz << '\n';
}
