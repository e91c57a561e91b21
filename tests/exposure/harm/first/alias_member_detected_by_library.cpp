#include <iostream>
#include <set>
#include <string>
using namespace std;
struct Key { int v; Key(int x) : v(x) { cout << "make " << x << '\n'; } };
struct Less {
    using is_transparent = void;
    bool operator()(const Key &a, const Key &b) const { return a.v < b.v; }
    bool operator()(int a, const Key &b) const { return a < b.v; }
    bool operator()(const Key &a, int b) const { return a.v < b; }
};
int main() { set<Key, Less> s; s.emplace(1); cout << s.count(1) << s.count(2) << '\n'; }
