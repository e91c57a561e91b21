#include <iostream>
using namespace std;
#include "defer.h"
int main() {
    DEFER(cout << "a\n")
    DEFER(cout << "b\n")
    SLOT
    SLOT
    OPEN cout << "between\n"; CLOSE
}
