#include <iostream>
using namespace std;
#include "ticket.h"
#ifndef COUNTER
#define COUNTER int
#endif
int main() { int s = 0; for (COUNTER i = 0; i < 6; i += 1) s++; for (COUNTER i = 0; i < 6; ++i) s += 10; cout << s << '\n'; }
