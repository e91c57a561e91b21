#include <iostream>
using namespace std;
typedef int &ref_t;
typedef int &&tmp_t;
void show(int &) { cout << "mutable\n"; }
void show(const int &) { cout << "const\n"; }
void show(int &&) { cout << "temporary\n"; }
int main() {
    int n; cin >> n;
    const ref_t a = n; ref_t b = n, c = n; ref_t &&d = n;
    show(a); c++; b++; d++; show(static_cast<tmp_t &>(n)); cout << n << '\n';
}
