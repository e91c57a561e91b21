#include <iostream>
#include <typeinfo>
using namespace std;
typedef struct { int w, h; } Shape;
int area(Shape);
int main() { cout << area({3, 4}) << ' ' << typeid(Shape).name() << '\n'; }
