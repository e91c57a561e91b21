#include <iostream>
using namespace std;
#define SIZE_1 16
#define SIZE_2 256
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#ifndef LEVEL
#define LEVEL 1
#endif
int main() { cout << JOIN(SIZE_, LEVEL) << ' ' << SIZE_1 << '\n'; }
