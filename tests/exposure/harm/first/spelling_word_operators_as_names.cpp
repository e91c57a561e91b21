#include <iostream>
using namespace std;
int and(int a, int b) { return a & b; }
int or(int a, int b) { return a | b; }
int not(int a) { return 100 - a; }
int main() { int a, b; cin >> a >> b; cout << and(a, b) << ' ' << or(a, b) << ' ' << not(a) << '\n'; }
