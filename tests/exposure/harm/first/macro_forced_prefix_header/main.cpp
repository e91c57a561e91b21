#include <iostream>
using namespace std;
#define ROWS 3
#define COLS 4
#ifndef TABLE_SIZE
#define TABLE_SIZE 1
#endif
int main() {
    cout << TABLE_SIZE << ' ' << ROWS << '\n';
#if VERBOSE_TOTAL
    cout << "verbose\n";
#endif
}
