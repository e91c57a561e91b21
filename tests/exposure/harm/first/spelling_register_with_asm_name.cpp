#include <iostream>
using namespace std;
#if defined(__x86_64__)
register long depth asm("r15");
#else
long depth;
#endif
int main() {
    long saved = depth;
    int n; cin >> n;
    depth = 0;
    for (register int i = 0; i < n; ++i) depth += i;
    long got = depth; depth = saved;
    cout << got << '\n';
}
