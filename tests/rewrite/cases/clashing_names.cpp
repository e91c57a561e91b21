#include <cstdio>
#include <utility>
using namespace std;
int left, right[3];
int main() {
    double fixed = 1.5;
    int cout = 2;
    scanf("%d", &left);
    right[1] = left + cout;
    printf("%-3d%.1f\n", right[1], fixed);
}
// ---- normal form ----
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <utility>
#include <vector>
using namespace std;
long long left;
vector<long long> right(3);

int main() {
    double fixed = 1.5;
    long long cout = 2;
    cin >> ::left;
    ::right[1] = ::left + cout;
    std::cout << std::left << setw(3) << ::right[1] << std::right << std::fixed << setprecision(1) << fixed << "\n";
    return 0;
}
