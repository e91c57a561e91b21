#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

typedef pair<int, int> pii;
const int dx[4] = {1, -1, 0, 0};
const int dy[4] = {0, 0, 1, -1};
int h, w;

bool inside(int x, int y) {
    return x >= 0 && x < h && y >= 0 && y < w;
}

int main() {
    cin >> h >> w;
    vector<string> g(h);
    for (int i = 0; i < h; ++i) cin >> g[i];
    vector<vector<int>> dist(h, vector<int>(w, -1));
    queue<pii> q;
    int ex = 0, ey = 0;
    for (int i = 0; i < h; ++i) {
        for (int j = 0; j < w; ++j) {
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
        pii cur = q.front();
        q.pop();
        for (int d = 0; d < 4; ++d) {
            int nx = cur.first + dx[d], ny = cur.second + dy[d];
            if (!inside(nx, ny) || g[nx][ny] == '#' || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[cur.first][cur.second] + 1;
            q.push(pii(nx, ny));
        }
    }
    if (dist[ex][ey] == -1) cout << "trapped" << endl;
    else cout << dist[ex][ey] << endl;
    return 0;
}
