#include <iostream>
#define REP(i, n) for (int i = 0; i < (n); ++i)
using namespace std;
int main() {
    int n, i, j, total = 0;
    cin >> n;
    REP(a, n) REP(b, a) { if (b & 1) continue; total += b; }
    for (i = 0, j = n; i < j; i++, j--)
        switch (i % 3) {
        case 0: continue;
        case 1: for (int k = 0; k < 2; k++) { if (k) continue; total++; } break;
        default: do { continue; } while (false); total += 2;
        }
    if (n > 100) for (;;) if (total++ > 5) break; else continue;
    else if (n < 0 || n == 7 or (n > 1 && total)) { if (n == 3 && total) total = 0; }
    else total = -1;
    for (i = 0; i * i < n; i++);
    cout << total << ' ' << i << endl;
}
// ---- normal form ----
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    long long n, i, total = 0;
    cin >> n;
    {
        long long a = 0;
        while (a < (n)) {
            {
                long long b = 0;
                while (b < (a)) {
                    if (b & 1) {
                        ++b;
                        continue;
                    }
                    total += b;
                    ++b;
                }
            }
            ++a;
        }
    }
    i = 0;
    {
        long long j = n;
        while (i < j) {
            switch (i % 3) {
                case 0: {
                    i++;
                    j--;
                    continue;
                }
                case 1: {
                    long long k = 0;
                    while (k < 2) {
                        if (k) {
                            k++;
                            continue;
                        }
                        total++;
                        k++;
                    }
                }
                break;
                default: do
                    continue;
                while (0);
                total += 2;
            }
            i++;
            j--;
        }
    }
    if (n > 100)
        while (1)
            if (total++ > 5)
                break;
            else
                continue;
    else if (n < 0) {
        if (n == 3)
            if (total)
                total = 0;
    } else if (n == 7) {
        if (n == 3)
            if (total)
                total = 0;
    } else if (n > 1 && total) {
        if (n == 3)
            if (total)
                total = 0;
    } else
        total = -1;
    i = 0;
    while (i * i < n)
        i++;
    cout << total << " " << i << "\n";
    return 0;
}
