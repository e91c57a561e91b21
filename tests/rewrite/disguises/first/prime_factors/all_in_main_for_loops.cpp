#include <iostream>
using namespace std;
const int TOP = 100000;
int least[TOP + 1];

int main() {
    for (int a = 2; a <= TOP; a++) {
        if (least[a] != 0) continue;
        int b = a;
        while (b <= TOP) {
            if (least[b] == 0) least[b] = a;
            b += a;
        }
    }
    int cases; cin >> cases;
    for (; cases--;) {
        int num; cin >> num;
        int tau = 1, totient = num;
        cout << num << ":";
        for (; num > 1;) {
            int prime = least[num], power = 0;
            for (; num % prime == 0; power++) num /= prime;
            tau *= power + 1;
            totient -= totient / prime;
            cout << " " << prime;
            if (power > 1) cout << "^" << power;
        }
        cout << " | " << tau << " " << totient << '\n';
    }
    return 0;
}
