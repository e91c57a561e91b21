#include <iostream>
using namespace std;
struct Note { const char *s; ~Note() { cout << s << '\n'; } };
#ifdef QUIET
#define LOG(x)
#else
#define LOG(x) cout << x; cout << '\n'
#endif
int main() {
    int a, b; cin >> a >> b;
    if (b) { for (int i = 0; i < 2; ++i) if (a) cout << "x\n"; } else { cout << "y\n"; }
    if (b) { LOG("hidden"); }
    if (b)
#ifdef QUIET
        a = 5;
#else
        a = 6;
#endif
    { Note n{"first"}; }
    switch (a) { case 1: { int z = a + 1; cout << z; } break; default: { break; } }
    cout << "last" << a << '\n';
}
