#include <iostream>
#include <queue>
#include <string>
#include <vector>

typedef std::pair<int, int> pii;
const int dx[4] = {1, -1, 0, 0};
const int dy[4] = {0, 0, 1, -1};
int h, w;

bool inside(int x, int y) {
    return x >= 0 && x < h && y >= 0 && y < w;
}

int main() {
    std::cin >> h >> w;
    std::vector<std::string> g(h);
    for (int i = 0; i < h; ++i) std::cin >> g[i];
    std::vector<std::vector<int>> dist(h, std::vector<int>(w, -1));
    std::queue<pii> q;
    int ex = 0, ey = 0;
    for (int i = 0; i < h; ++i) {
        for (int j = 0; j < w; ++j) {
            switch (g[i][j]) {
            case 'S':
                dist[i][j] = 0;
                q.push(pii(i, j));
                break;
            case 'E':
                ex = i;
                ey = j;
                break;
            }
        }
    }
    for (;;) {
        if (q.empty()) break;
        pii cur = q.front();
        q.pop();
        int d = 0;
        do {
            int nx = cur.first + dx[d], ny = cur.second + dy[d];
            if (!inside(nx, ny) || g[nx][ny] == '#' || dist[nx][ny] != -1) continue;
            dist[nx][ny] = dist[cur.first][cur.second] + 1;
            q.push(pii(nx, ny));
        } while (++d < 4);
    }
    switch (dist[ex][ey]) {
    case -1: std::cout << "trapped" << std::endl; break;
    default: std::cout << dist[ex][ey] << std::endl;
    }
    return 0;
}
