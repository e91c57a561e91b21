#include <cstdio>
#include <vector>
#include <algorithm>
typedef long long ll;
int queue[4], map[4];
int main() {
    std::vector<ll> v(3);
    int n = 0; scanf("%d", &n);
    std::sort(v.begin(), v.end());
    printf("%lld\n", v[0] + queue[0] + map[0]);
}
