#include <iostream>
using namespace std;
int Thread_Bias = 3;
#pragma omp threadprivate(Thread_Bias)
int main() {
    int tc; cin >> tc;
    long long Grand_Total = 0; int zz = 2;
    _Pragma("omp parallel for num_threads(2) default(none) firstprivate(zz) shared(tc) reduction(+:Grand_Total)")
    for (int kase = 0; kase < tc; kase += 1) Grand_Total += kase * zz + Thread_Bias;
    cout << Grand_Total << '\n';
}
