#include <cstring>
#include <iostream>
using namespace std;
#define FOR(i,a,b) for(int i=a;i<b;i++)
typedef long long ll;
const ll MOD = 998244353;
int n;
ll A[32][32], R[32][32], tmp[32][32];

void mul(ll x[32][32], ll y[32][32]){
    FOR(i,0,n) FOR(j,0,n){
        ll s = 0;
        FOR(k,0,n) s = (s + x[i][k]*y[k][j]) % MOD;
        tmp[i][j] = s;
    }
    memcpy(x, tmp, sizeof(tmp));
}

int main(){
    int m; ll e;
    cin >> n >> m >> e;
    while(m--){
        int u, v;
        cin >> u >> v;
        A[u-1][v-1]++;
    }
    FOR(i,0,n) R[i][i] = 1;
    while(e > 0){
        if(e & 1) mul(R, A);
        mul(A, A);
        e >>= 1;
    }
    ll closed = 0, open = 0;
    FOR(i,0,n) FOR(j,0,n){
        if(i == j) closed += R[i][j];
        else open += R[i][j];
    }
    cout << closed % MOD << ' ' << open % MOD << '\n';
    return 0;
}
