#include <iostream>
using namespace std;
void kind(char) { cout << "char "; }
void kind(signed char) { cout << "schar "; }
void kind(long) { cout << "long "; }
void kind(long long) { cout << "ll "; }
void kind(unsigned long long) { cout << "ull "; }
void kind(long double) { cout << "ld "; }
int main() { long long int unsigned a = 1; long int long b = 2; int long const long c = 3; signed char d = 4; double long e = 5; long signed int f = 6; kind(a); kind(b); kind(c); kind(d); kind(e); kind(f); cout << '\n'; }
