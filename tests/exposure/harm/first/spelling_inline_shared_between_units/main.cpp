#include <iostream>
using namespace std;
inline int ticket() { static int k = 0; return ++k; }
inline int shared_total = 10;
int take();
int main() { ticket(); shared_total++; int k = take(); cout << k << ' ' << shared_total << '\n'; }
