#include <iostream>
using namespace std;
#define CHECK(e) cout << #e << ": " << (e) << '\n'
#define PASS(e) CHECK(e)
struct Box { int v; int get() and { return v; } compl Box() {} };
int main() { int a, b; cin >> a >> b; CHECK(a and not b); PASS((a) or (b)); PASS(0XfF+1l); int and r = a + 1; cout << Box{r}.get() << (a not_eq b) << (a bitand b) << '\n'; }
