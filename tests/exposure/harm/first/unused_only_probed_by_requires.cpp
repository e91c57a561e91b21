#include <iostream>
using namespace std;
struct Vec { int x; };
Vec operator*(Vec a, int k) { return {a.x * k}; }
int describe(Vec) { return 0; }
bool operator==(Vec a, int b) { return a.x == b; }
template <class T> int score(T t) {
    int s = 0;
    if constexpr (requires { t * 2; }) s += 1;
    if constexpr (requires { describe(t); }) s += 10;
    return s;
}
int main() { Vec v{3}; cout << score(v) << ' ' << (4 != v) << '\n'; }
