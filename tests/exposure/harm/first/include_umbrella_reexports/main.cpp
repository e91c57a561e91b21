#include "common.h"
int main() { std::vector<int> v(3); for (int &x : v) std::cin >> x; std::sort(v.begin(), v.end()); std::cout << v[0] << ' ' << distinct(v) << '\n'; }
