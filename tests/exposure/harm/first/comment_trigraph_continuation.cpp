#include <iostream>
using namespace std;
int main() {
    int s = 1;
    // is this needed??/
    s += 10;
    int a??(2??) = ??< 3, 4 ??>;
    cout << s + a??(1??) << " what??!" << '\n';
}
