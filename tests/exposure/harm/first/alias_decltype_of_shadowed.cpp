#include <iostream>
using namespace std;
long long total = 0;
typedef decltype(total) sum_t;
int main() {
    int n = 3;
    typedef char line[n];
    n = 20;
    line buf;
    short total = 1;
    sum_t s = 100000;
    cout << s + total << ' ' << sizeof buf << ' ' << n << '\n';
}
