#include <iostream>
using namespace std;
#ifdef LOCAL
#include "dbg/show.h"
#else
#define SHOW(...)
#endif
int main() { int a=1,b=2; SHOW(a+b,a*b); SHOW(v[ 0 ]->x , {1,2}); cout << a+b << '\n'; }
