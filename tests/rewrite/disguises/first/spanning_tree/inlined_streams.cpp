#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Road {
	int from, to, cost;
};
int leader[100010];

int top(int node) {
	return leader[node] == node ? node : leader[node] = top(leader[node]);
}
int main() {
	int towns, count;
	cin >> towns >> count;
	vector<Road> roads(count);
	for (int t = 1; t <= towns; t++) leader[t] = t;
	for (int r = 0; r < count; r++) cin >> roads[r].from >> roads[r].to >> roads[r].cost;
	sort(roads.begin(), roads.end(), [](const Road &p, const Road &q) { return p.cost < q.cost; });
	long long sum = 0;
	int built = 0, last = 0;
	for (int r = 0; r < count; r++) {
		int p = top(roads[r].from);
		int q = top(roads[r].to);
		if (p == q) continue;
		leader[p] = q;
		sum += roads[r].cost;
		last = roads[r].cost;
		built++;
	}
	if (built == towns - 1) cout << sum << ' ' << last << '\n';
	else cout << "disconnected\n";
	return 0;
}
