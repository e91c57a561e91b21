#include <iostream>
using namespace std;
const char *Help_Text =
#include "text/help.h"
;
const int primes[] = {
#include "text/primes.h"
};
int main() { int s = 0; for (int p : primes) s += p; cout << Help_Text << s << '\n'; }
