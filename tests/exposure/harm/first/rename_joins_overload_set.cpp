#include <iostream>
using namespace std;
namespace lib { struct Query { int v; }; int solve(Query q) { return -q.v; } int runCase(Query) { return -1; } int run_case(Query) { return -2; } }
template <class T> int Run_Case(T q) { return q.v * 10; }
int Std_Max(long a, long b) { return a + b; }
int To_String(long a) { return a + 1; }
int Is_Sorted(const int *a, const int *b) { return b - a; }
int main() { lib::Query q; cin >> q.v; int a[3] = {1, 2, 3}; cout << Run_Case(q) << ' ' << To_String(q.v) << ' ' << Is_Sorted(a, a + 3) << ' ' << Std_Max(1, 2) << '\n'; }
