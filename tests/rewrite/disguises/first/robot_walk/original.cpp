#include <iostream>
#include <set>
#include <string>
#include <utility>
using namespace std;

struct Robot {
    int x = 0, y = 0, dir = 0;
    int bumps = 0;

    void step(int sign, int W, int H) {
        int nx = x, ny = y;
        if (dir == 0) ny += sign;
        else if (dir == 1) nx += sign;
        else if (dir == 2) ny -= sign;
        else nx -= sign;
        if (nx >= 0 and nx < W and ny >= 0 and ny < H) {
            x = nx;
            y = ny;
        }
        else bumps++;
    }
};

int main() {
    int W, H;
    string cmds;
    cin >> W >> H >> cmds;
    Robot bot;
    set<pair<int,int>> visited;
    visited.insert({0, 0});
    for (size_t i = 0; i < cmds.size(); i++) {
        char c = cmds[i];
        if (c == 'L') bot.dir = (bot.dir + 3) % 4;
        else if (c == 'R') bot.dir = (bot.dir + 1) % 4;
        else if (c == 'F' or c == 'B') {
            bot.step(c == 'F' ? 1 : -1, W, H);
            visited.insert({bot.x, bot.y});
        }
    }
    cout << bot.x << " " << bot.y << " " << "NESW"[bot.dir] << endl;
    cout << "cells " << visited.size() << ", bumps " << bot.bumps << endl;
    return 0;
}
