#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
typedef long long LL;

struct Edge {
	int u, v, w;
};
int fa[100010];

bool cmp(const Edge &a, const Edge &b) {
	return a.w < b.w;
}
int find_root(int x) {
	return fa[x] == x ? x : fa[x] = find_root(fa[x]);
}
bool unite(int a, int b) {
	a = find_root(a);
	b = find_root(b);
	if (a == b) return false;
	fa[a] = b;
	return true;
}
int main() {
	int n, m;
	scanf("%d%d", &n, &m);
	vector<Edge> e(m);
	for (int i = 1; i <= n; i++) fa[i] = i;
	for (int i = 0; i < m; i++) scanf("%d%d%d", &e[i].u, &e[i].v, &e[i].w);
	sort(e.begin(), e.end(), cmp);
	LL total = 0;
	int used = 0, heavy = 0;
	for (int i = 0; i < m; i++) {
		if (unite(e[i].u, e[i].v)) {
			total += e[i].w;
			heavy = e[i].w;
			used++;
		}
	}
	if (used == n - 1) printf("%lld %d\n", total, heavy);
	else printf("disconnected\n");
	return 0;
}
