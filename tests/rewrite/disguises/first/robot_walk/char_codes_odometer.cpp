#include <iostream>
#include <set>
#include <string>
#include <utility>
using namespace std;

struct Robot {
    int x = 0, y = 0, dir = 0;
    int bumps = 0;
    int odometer = 0;

    void step(int sign, int W, int H) {
        if (sign == 0) return;
        int nx = x, ny = y;
        if (dir == 0x0) ny = ny + sign;
        else if (dir == 0x1) nx = nx + sign;
        else if (dir == 0x2) ny = ny - sign;
        else nx = nx - sign;
        if (nx >= 0 and nx < W and ny >= 0 and ny < H) {
            odometer += sign * sign;
            x = nx;
            y = ny;
        }
        else bumps += 1;
    }
};

int main() {
    int W, H;
    string cmds;
    cin >> W >> H >> cmds;
    Robot bot;
    set<pair<int,int>> visited;
    visited.insert({0, 0});
    for (size_t i = 0; i < cmds.size(); ++i) {
        if (cmds[i] == 76) bot.dir = (bot.dir + (1 + 2)) % (2 * 2);
        else if (cmds[i] == 82) bot.dir = (bot.dir + 1) % (8 >> 1);
        else if (cmds[i] == '\106' or cmds[i] == '\102') {
            bot.step(cmds[i] == 0x46 ? 1 : 1 - 2, W, H);
            visited.insert({bot.x, bot.y});
        }
        if (bot.dir > 3) bot.dir -= 4;
    }
    if (visited.empty()) cout << "lost after " << bot.odometer << endl;
    char facing = "\x4e\x45\x53\x57"[bot.dir];
    size_t cells = visited.size();
    cout << bot.x << "\40" << bot.y << "\40" << facing << endl;
    cout << "\143ells " << cells << "\54 bumps " << bot.bumps << endl;
    return 0;
}
