#include <iostream>
using namespace std;
#include "lib/tiny.h"
int main() { int n; cin >> n; cout << tiny_triple(n) << '\n'; }
