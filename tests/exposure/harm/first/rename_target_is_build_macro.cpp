#include <iostream>
using namespace std;
const int Max_Size = 100005;
const int Mod_Value = 1000000007;
int a[Max_Size];
int main() {
    int tc; cin >> tc;
    while (tc--) { int x; cin >> x; long long zz = 1; for (int i = 1; i <= x; ++i) zz = zz * i % Mod_Value; a[x] = zz; cout << zz << '\n'; }
#ifdef N
    cout << N << ' ' << MOD << '\n';
#endif
}
