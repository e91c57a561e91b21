#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

typedef pair<int, int> pii;
const int dx[4] = {1, -1, 0, 0};
const int dy[4] = {0, 0, 1, -1};
int h;
int w;

bool inside(int x, int y) {
    if (x < 0) return false;
    if (x >= h) return false;
    if (y < 0) return false;
    return y < w;
}

int main() {
    int i, j, d;
    int nx, ny;
    int ex = 0;
    int ey = 0;
    int expanded = 0;
    size_t widest = 0;
    pii cur;
    queue<pii> q;
    cin >> h >> w;
    vector<string> g(h);
    for (i = 0; i < h; ++i) cin >> g[i];
    vector<vector<int>> dist(h, vector<int>(w, -1));
    for (i = 0; i < h; ++i) {
        for (j = 0; j < w; ++j) {
            if (g[i][j] == 'S') {
                dist[i][j] = 0;
                q.push(pii(i, j));
            } else if (g[i][j] == 'E') {
                ex = i;
                ey = j;
            }
        }
    }
    while (!q.empty()) {
        if (q.size() > widest) widest = q.size();
        cur = q.front();
        q.pop();
        ++expanded;
        for (d = 0; d < 4; ++d) {
            nx = cur.first + dx[d];
            ny = cur.second + dy[d];
            if (!inside(nx, ny)) continue;
            if (g[nx][ny] == '#') continue;
            if (dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[cur.first][cur.second] + 1;
            q.push(pii(nx, ny));
        }
    }
    if (expanded > h * w) widest = 0;
    if (dist[ex][ey] == -1) cout << "trapped" << endl;
    else cout << dist[ex][ey] << endl;
    return 0;
}
