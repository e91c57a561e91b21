#include <iostream>
using namespace std;
#define BASE/**/(4)
#define STR(x) #x
#define TOTAL 1 /* first part
   second part */ + 2
int main() { unsigned/**/int u = 1; int a, b; cin >> a >> b; int c = a-/**/-b; int d = a+/* plus */+b; cout << u << ' ' << c << ' ' << d << ' ' << BASE << ' ' << STR(a/**/b) << ' ' << TOTAL << '\n'; }
