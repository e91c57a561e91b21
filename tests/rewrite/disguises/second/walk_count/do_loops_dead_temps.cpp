#include <cstring>
#include <iostream>
using namespace std;
#define FOR(i,a,b) for(int i=a;i<b;i++)
typedef long long ll;
const ll MOD = 998244353;
int n, calls;
ll A[32][32], R[32][32], tmp[32][32];

void mul(ll x[32][32], ll y[32][32]){
    calls++;
    FOR(i,0,n) FOR(j,0,n){
        ll s = 0;
        FOR(k,0,n){
            ll prod = x[i][k]*y[k][j];
            s = (s + prod) % MOD;
        }
        if(s >= MOD) s -= MOD;
        tmp[i][j] = s;
    }
    memcpy(x, tmp, sizeof(tmp));
}

int main(){
    int m; ll e;
    cin >> n >> m >> e;
    int deg[33] = {0};
    do{
        if(!(m--)) break;
        int u, v;
        cin >> u >> v;
        int a = u-1, b = v-1;
        deg[a]++;
        A[a][b]++;
    }while(true);
    FOR(i,0,n) R[i][i] = 1;
    if(e > 0) do{
        ll bit = e & 1;
        if(bit) mul(R, A);
        mul(A, A);
        e >>= 1;
    }while(e > 0);
    ll closed = 0, open = 0;
    FOR(i,0,n) FOR(j,0,n){
        (i == j ? closed : open) += R[i][j];
    }
    ll first = closed % MOD, second = open % MOD;
    cout << first << ' ' << second << '\n';
    return 0;
}
