#include <iostream>
using namespace std;
#define TWICE(x) ((x) * 100 + (x))
#define DROP(x) 0
#define NEXT_ID __COUNTER__
int main() { int a = NEXT_ID; int b = TWICE(NEXT_ID); int c = DROP(NEXT_ID); int d = NEXT_ID; cout << a << ' ' << b << ' ' << c << ' ' << d << '\n'; }
