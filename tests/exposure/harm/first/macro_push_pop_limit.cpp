#include <iostream>
using namespace std;
#define LIMIT 10
int low(int x) { return x * LIMIT; }
_Pragma("push_macro(\"LIMIT\")")
#undef LIMIT
#define LIMIT 500
int high(int x) { return x * LIMIT; }
_Pragma("pop_macro(\"LIMIT\")")
int main() { int n; cin >> n; cout << low(n) << ' ' << high(n) << ' ' << LIMIT << '\n'; }
