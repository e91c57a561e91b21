#include <cstring>
#include <iostream>
using namespace std;
const long long MOD = 119 * (1 << 23) + 1;
int n;
long long A[0x20][0x20], R[0x20][0x20], tmp[0x20][0x20];

void mul(long long x[0x20][0x20], long long y[0x20][0x20]){
    for(int i = 0; i < n; ++i) for(int j = 0; j < n; ++j){
        long long s = 0;
        int k = 0;
        while(k < n){
            s = (s + x[i][k]*y[k][j]) % MOD;
            k += 1;
        }
        tmp[i][j] = s;
    }
    memcpy(x, tmp, sizeof(tmp));
}

int main(){
    int m; long long e;
    cin >> n >> m >> e;
    for(; m--; ){
        int u, v;
        cin >> u >> v;
        A[u-1][v-1] += 1;
    }
    for(int i = 0; i < n; ++i) R[i][i] = 0x1;
    for(; e > 0; e = e >> 1){
        if(e & 0x01) mul(R, A);
        mul(A, A);
    }
    long long closed = 0, open = 0;
    for(int i = 0; i < n; ++i) for(int j = 0; j < n; ++j){
        if(i == j) closed = closed + R[i][j];
        else open = open + R[i][j];
    }
    cout << closed % MOD << '\x20' << open % MOD << '\012';
    return 0;
}
