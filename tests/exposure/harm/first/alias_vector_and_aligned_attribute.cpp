#include <iostream>
using namespace std;
typedef int lanes __attribute__((vector_size(16)));
typedef int wide_int __attribute__((aligned(32)));
using tiny [[gnu::mode(QI)]] = int;
struct Cell { char c; wide_int v; };
int main() { lanes a = {1, 2, 3, 4}; a = a * a; cout << a[3] << ' ' << sizeof(Cell) << ' ' << sizeof(tiny) << '\n'; }
