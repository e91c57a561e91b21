#include <cstdio>
#include <queue>
#include <utility>
using namespace std;

char g[105][105];
int d[105][105], h, w;
int dx[4] = {1, 0, -1, 0}, dy[4] = {0, 1, 0, -1};

int ok(int x, int y) {
    if (x < 0 || y < 0 || x >= h || y >= w)
        return 0;
    if (*(g[x] + y) == '#')
        return 0;
    return 1;
}

int main() {
    scanf("%d%d", &h, &w);
    for (int i = 0; i < h; ++i)
        scanf("%s", *(g + i));
    queue<pair<int, int>> q;
    for (int i = 0; i < h; ++i)
        for (int j = 0; j < w; ++j) {
            *(*(d + i) + j) = -1;
            if (*(*(g + i) + j) == 'F') {
                *(*(d + i) + j) = 0;
                q.push(pair<int, int>(i, j));
            }
        }
    int last = 0;
    while (!q.empty()) {
        pair<int, int> c = q.front();
        q.pop();
        for (int k = 0; k < 4; ++k) {
            int x = c.first + *(dx + k), y = c.second + *(dy + k);
            if (ok(x, y) && *(d[x] + y) == -1) {
                *(d[x] + y) = d[c.first][c.second] + 1;
                last = d[x][y] > last ? d[x][y] : last;
                q.push(pair<int, int>(x, y));
            }
        }
    }
    int safe = 0;
    for (int i = 0; i < h; ++i)
        for (int j = 0; j < w; ++j)
            if (*(g[i] + j) == '.' && *(d[i] + j) < 0)
                ++safe;
    printf("%d %d\n", last, safe);
    return 0;
}
