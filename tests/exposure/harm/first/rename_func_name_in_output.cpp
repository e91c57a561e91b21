#include <iostream>
using namespace std;
const char *caller(const char *who = __builtin_FUNCTION()) { return who; }
void Do_Case(int kase) { cout << caller() << ' ' << kase << '\n'; }
void Print_Tail() { cout << __func__ << '\n'; }
int main() { int tc; cin >> tc; for (int kase = 1; kase <= tc; ++kase) Do_Case(kase); Print_Tail(); }
