#include <cstdio>
#define FOR(i, a, b) for (int i = (a); i <= (b); i += 1)
const int LIM = 100000;
int spf[LIM + 1];

void sieve() {
    FOR(i, 2, LIM) {
        if (*(spf + i) != 0) continue;
        for (int j = i; j <= LIM; j = j + i)
            *(spf + j) = *(spf + j) == 0 ? i : *(spf + j);
    }
}

void solve() {
    int x; scanf("%d", &x);
    int divs = 1, phi = x;
    printf("%d:", x);
    while (x > 1) {
        int p = *(spf + x), e = 0;
        while (x % p == 0) {
            x = x / p;
            e = e + 1;
        }
        divs = divs * (e + 1);
        phi = phi - phi / p;
        printf(" %d", p);
        e > 1 ? printf("^%d", e) : 0;
    }
    printf(" | %d %d\n", divs, phi);
}

int main() {
    sieve();
    int t; scanf("%d", &t);
    while (t--) solve();
    return 0;
}
