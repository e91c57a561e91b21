#include <iostream>
using namespace std;
class Store {
    struct Node { int v; Node(int x) : v(x) {} };
public:
    typedef Node handle;
};
typedef Store::handle Base;
struct Leaf : Base { using Base::Base; int get() { return Base::v + 1; } };
int main() { int n; cin >> n; Leaf l(n); Base b(2); cout << l.get() << ' ' << b.v << '\n'; }
