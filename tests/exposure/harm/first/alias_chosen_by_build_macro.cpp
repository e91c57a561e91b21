#include <iostream>
using namespace std;
typedef long long ll;
typedef unsigned long long ull;
#ifndef WEIGHT
#define WEIGHT int
#endif
int main() { ll n; cin >> n; WEIGHT w = n; cout << w * 3 << '\n'; }
