#include <iostream>
using namespace std;
typedef long long ll;
#define MODULUS 1009
const int MAX_ITEMS = 50;
ll Slow_Power(ll b, int e) { ll r = 1; while (e--) r = r * b % MODULUS; return r; }
int main() { cout << 1 << '\n'; return 0; }
