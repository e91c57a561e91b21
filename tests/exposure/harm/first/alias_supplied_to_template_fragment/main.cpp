#include <iostream>
using namespace std;
namespace small { typedef unsigned char value_t;
#include "algo/sum.inc"
}
namespace big { typedef long long value_t;
#include "algo/sum.inc"
}
int main() { big::value_t x = 200; cout << +small::sum(x, 100) << ' ' << big::sum(x, 100) << '\n'; }
