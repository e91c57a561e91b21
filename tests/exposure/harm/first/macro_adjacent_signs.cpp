#include <iostream>
using namespace std;
#define NEG -
#define PLUS +
#define AT *
#define EMPTY
int main() {
    int a, b; cin >> a >> b; int *p = &b;
    cout << -NEG a << ' ';
    cout << a+PLUS b << ' ';
    cout << a/AT p << ' ';
    cout << -EMPTY-a << ' ' << a << '\n';
}
