#include <iostream>
using namespace std;
namespace geo { struct P { int x; }; int norm(P p) { return p.x * p.x; } }
template <class T> int norm(T p) { return p.x; }
#define APPLY(f, v) (f)(v)
int main() { geo::P p; cin >> p.x; cout << APPLY(norm, p) << ' ' << norm(p) << '\n'; }
