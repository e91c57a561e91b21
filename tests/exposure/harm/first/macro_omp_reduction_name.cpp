#include <iostream>
using namespace std;
#define WORKERS 2
#define ACC total
int main() {
    int n; cin >> n;
    long long total = 0;
#pragma omp parallel for num_threads(WORKERS) reduction(+ : ACC)
    for (int i = 0; i < n; ++i) ACC += i;
    cout << total << '\n';
}
