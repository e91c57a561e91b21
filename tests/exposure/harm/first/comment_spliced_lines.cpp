#include <iostream>
using namespace std;
int main() {
    int s = 1;
    // skip the next step \
    s += 10;
    s += 100; /\
* odd opening *\
/ s += 1000;
    /*/ s += 5; /*/ s += 20000; /**/
    cout << s << '\n';
}
