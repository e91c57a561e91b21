#include <iostream>
using namespace std;
#define SMALL 8
#define LARGE 4096
#ifndef CAP
#define CAP LARGE
#endif
int main() { int buf[CAP] = {}; cout << sizeof buf / sizeof buf[0] << ' ' << SMALL << '\n'; }
