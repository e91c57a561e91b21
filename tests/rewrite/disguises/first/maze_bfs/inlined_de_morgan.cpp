#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

typedef pair<int, int> Cell;
const int stepR[4] = {1, -1, 0, 0};
const int stepC[4] = {0, 0, 1, -1};
int rows, cols;

int main() {
    cin >> rows >> cols;
    vector<string> maze(rows);
    for (int r = 0; rows > r; ++r) cin >> maze[r];
    vector<vector<int>> level(rows, vector<int>(cols, -1));
    queue<Cell> todo;
    int goalR = 0, goalC = 0;
    for (int r = 0; rows > r; ++r) {
        for (int c = 0; cols > c; ++c) {
            if ('S' == maze[r][c]) {
                level[r][c] = 0;
                todo.push(Cell(r, c));
            } else if ('E' == maze[r][c]) {
                goalR = r;
                goalC = c;
            }
        }
    }
    while (!todo.empty()) {
        Cell at = todo.front();
        todo.pop();
        for (int k = 0; 4 > k; ++k) {
            int a = at.first + stepR[k], b = at.second + stepC[k];
            if (!(a < 0 || a >= rows || b < 0 || b >= cols) && '#' != maze[a][b] && -1 == level[a][b]) {
                level[a][b] = level[at.first][at.second] + 1;
                todo.push(Cell(a, b));
            }
        }
    }
    if (-1 != level[goalR][goalC]) cout << level[goalR][goalC] << endl;
    else cout << "trapped" << endl;
    return 0;
}
