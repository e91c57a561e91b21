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
        if (dir != 0) {
            if (dir != 1) {
                if (dir != 2) nx -= sign;
                else ny -= sign;
            }
            else nx += sign;
        }
        else ny += sign;
        if (0 > nx or W <= nx) bumps++;
        else if (0 > ny or H <= ny) bumps++;
        else {
            x = nx;
            y = ny;
        }
    }
};

int main() {
    int W, H;
    string cmds;
    cin >> W >> H >> cmds;
    Robot bot;
    set<pair<int,int>> visited;
    visited.insert({0, 0});
    for (size_t i = 0; cmds.size() > i; i++) {
        char c = cmds[i];
        if ('L' == c) bot.dir = (bot.dir + 3) % 4;
        else if ('R' == c) bot.dir = (bot.dir + 1) % 4;
        else if (not ('F' != c and 'B' != c)) {
            if ('F' != c) bot.step(-1, W, H);
            else bot.step(1, W, H);
            visited.insert({bot.x, bot.y});
        }
    }
    cout << bot.x << " " << bot.y << " " << "NESW"[bot.dir] << endl;
    cout << "cells " << visited.size() << ", bumps " << bot.bumps << endl;
    return 0;
}
