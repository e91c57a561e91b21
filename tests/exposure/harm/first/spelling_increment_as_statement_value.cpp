#include <iostream>
using namespace std;
int main() {
    int i; cin >> i;
    int a = ({ ++i; });
    int b = ({ i += 1; });
    int c = (a++, ++i);
    decltype(++i) r = i; r = 50;
    for (int j = -3; ++j;) cout << j;
    cout << ' ' << a << ' ' << b << ' ' << c << ' ' << i << '\n';
}
