#include <vector>
#include <cstdio>
#include <algorithm>
using namespace std;
typedef long long LL;

int fa[100010];
struct Edge {
	int u, v, w;
};
bool unite(int a, int b);
int find_root(int x);
bool cmp(const Edge &a, const Edge &b);

int main() {
	int status = 0;
	int n, m;
	scanf("%d%d", &n, &m);
	int used = 0, heavy = 0;
	LL total = 0;
	vector<Edge> e(m);
	for (int i = 0; i < m; i += 1) scanf("%d%d%d", &e[i].u, &e[i].v, &e[i].w);
	sort(e.begin(), e.end(), cmp);
	for (int i = 1; i <= n; i += 1) fa[i] = i;
	for (int i = 0; i < m; i += 1) {
		if (unite(e[i].u, e[i].v)) {
			used += 1;
			heavy = e[i].w;
			total = total + e[i].w;
		}
	}
	if (used == n - 1) printf("%lld %d\n", total, heavy);
	else printf("disconnected\n");
	return status;
}
bool unite(int a, int b) {
	bool merged = true;
	bool same = false;
	a = find_root(a);
	b = find_root(b);
	if (a == b) return same;
	fa[a] = b;
	return merged;
}
int find_root(int x) {
	return fa[x] == x ? x : fa[x] = find_root(fa[x]);
}
bool cmp(const Edge &a, const Edge &b) {
	return a.w < b.w;
}
