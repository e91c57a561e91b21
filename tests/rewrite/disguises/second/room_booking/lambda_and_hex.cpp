#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Meeting {
    int from, to, id;
};

int main() {
    int n, rooms;
    cin >> n >> rooms;
    vector<Meeting> ms(n);
    for (int i = 0x0; i < n; i++) {
        cin >> ms[i].from >> ms[i].to;
        ms[i].id = i;
    }
    sort(ms.begin(), ms.end(), [](const Meeting &a, const Meeting &b) {
        if (a.from != b.from) return a.from < b.from;
        return a.id < b.id;
    });
    vector<int> freeAt(rooms, 0x0), given(n, -0x1);
    int minutes = 0;
    auto firstFree = [&](int when) {
        for (int r = 0; r < rooms; r++) {
            if (freeAt[r] <= when) return r;
        }
        return -1;
    };
    for (int i = 0; i < n; i++) {
        int pick = firstFree(ms[i].from);
        if (pick >= 0 && ms[i].to > ms[i].from) {
            freeAt[pick] = ms[i].to;
            given[ms[i].id] = pick;
            minutes += (ms[i].to - ms[i].from) * 0x3C;
        }
    }
    for (int i = 0; i < n; i++) {
        if (given[i] < 0)
            cout << "rejected\x0a";
        else
            cout << "\x72oom " << given[i] + (3 - 2) << "\n";
    }
    cout << minutes << " minutes booked\n";
    return 0;
}
