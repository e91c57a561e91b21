#include <cstdio>
#include <iostream>
#include <set>
#include <string>
#include <utility>
using namespace std;
#define COMPASS "NESW"
#define SIDES 4
typedef pair<int,int> Spot;
typedef set<Spot> Spots;

bool within(int v, int bound) {
    return v >= 0 and v < bound;
}

int turned(int from, int quarters) {
    return (from + quarters) % SIDES;
}

struct Robot {
    int x = 0;
    int y = 0;
    int dir = 0;
    int bumps = 0;

    void step(int sign, int W, int H) {
        int nx = x;
        int ny = y;
        if (dir == 0) ny += sign;
        else if (dir == 1) nx += sign;
        else if (dir == 2) ny -= sign;
        else nx -= sign;
        if (within(nx, W) and within(ny, H)) {
            x = nx;
            y = ny;
            return;
        }
        bumps++;
    }
};

int main() {
    int W;
    int H;
    char c;
    size_t i;
    string cmds;
    Robot bot;
    Spots visited;
    scanf("%d %d", &W, &H);
    cin >> cmds;
    visited.insert({0, 0});
    for (i = 0; i < cmds.size(); i++) {
        c = cmds[i];
        if (c == 'L') bot.dir = turned(bot.dir, 3);
        else if (c == 'R') bot.dir = turned(bot.dir, 1);
        else if (c == 'F' or c == 'B') {
            bot.step(c == 'F' ? 1 : -1, W, H);
            visited.insert({bot.x, bot.y});
        }
    }
    printf("%d %d %c\n", bot.x, bot.y, COMPASS[bot.dir]);
    printf("cells %zu, bumps %d\n", visited.size(), bot.bumps);
    return 0;
}
