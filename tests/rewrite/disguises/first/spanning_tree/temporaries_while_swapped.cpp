#include <algorithm>
#include <cstdio>
#include <vector>
typedef long long LL;

struct Edge {
	int u, v, w;
};
int fa[100010];

bool cmp(const Edge &a, const Edge &b) {
	bool lighter = a.w < b.w;
	return lighter;
}
int find_root(int x) {
	int up = fa[x];
	return up != x ? fa[x] = find_root(up) : x;
}
bool unite(int a, int b) {
	int ra = find_root(a);
	int rb = find_root(b);
	if (ra != rb) {
		fa[ra] = rb;
		return true;
	}
	return false;
}
int main() {
	int n, m;
	scanf("%d%d", &n, &m);
	std::vector<Edge> e(m);
	int i = 1;
	while (i <= n) { fa[i] = i; i++; }
	i = 0;
	while (i < m) { scanf("%d%d%d", &e[i].u, &e[i].v, &e[i].w); i++; }
	std::sort(e.begin(), e.end(), cmp);
	LL total = 0;
	int used = 0, heavy = 0;
	i = 0;
	while (i < m) {
		const Edge &cur = e[i];
		bool joined = unite(cur.u, cur.v);
		if (joined) {
			total += cur.w;
			heavy = cur.w;
			used++;
		}
		i++;
	}
	int need = n - 1;
	if (used != need) printf("disconnected\n");
	else printf("%lld %d\n", total, heavy);
	return 0;
}
