#include <iostream>
using namespace std;
struct Walk {
    int p = 0;
    Walk &operator++() { p += 1; return *this; }
    Walk operator++(int) { Walk o = *this; p += 10; return o; }
    Walk &operator+=(int k) { p += 100 * k; return *this; }
};
template <class T> T run(T i) { for (int k = 0; k < 2; ++k, ++i) {} i += 1; i++; ++i; return i; }
int main() { cout << run(0) << ' ' << run(Walk()).p << '\n'; for (Walk i; i.p < 3; ++i) cout << i.p; for (Walk i; i.p < 30; i++) cout << i.p; }
