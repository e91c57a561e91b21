#include "tmpl/base.h"
signed main() { word w = 1; int x = 40; std::cout << (w << x) << '\n'; }
