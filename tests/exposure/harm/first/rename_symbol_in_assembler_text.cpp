#include <iostream>
using namespace std;
int Hit_Count = 41;
extern int mirror asm("Hit_Count");
int Add_Five(int zz) { return zz + 5; }
int bump(int) __asm__("_Z8Add_" "Fivei");
int main() { cout << bump(mirror) << ' ' << Add_Five(Hit_Count) << '\n'; }
