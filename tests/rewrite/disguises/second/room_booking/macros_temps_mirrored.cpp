#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
#define REP(v, lim) for (int v = 0; v < (lim); v++)
#define ALL(c) c.begin(), c.end()
typedef vector<int> VI;

struct Meeting {
    int from, to, id;
};

bool earlier(const Meeting &a, const Meeting &b) {
    if (b.from != a.from) return b.from > a.from;
    return b.id > a.id;
}

int main() {
    int n, rooms;
    cin >> n >> rooms;
    vector<Meeting> ms(n);
    REP(i, n) {
        cin >> ms[i].from >> ms[i].to;
        ms[i].id = i;
    }
    sort(ALL(ms), earlier);
    VI freeAt(rooms, 0), given(n, -1);
    int minutes = 0;
    REP(i, n) {
        const Meeting &cur = ms[i];
        int pick = -1;
        REP(r, rooms) {
            if (cur.from >= freeAt[r]) {
                pick = r;
                break;
            }
        }
        if (!(pick < 0 || cur.to <= cur.from)) {
            freeAt[pick] = cur.to;
            given[cur.id] = pick;
            int hours = cur.to - cur.from;
            minutes += hours * 60;
        }
    }
    REP(i, n) {
        int g = given[i];
        if (0 > g)
            cout << "rejected\n";
        else
            cout << "room " << g + 1 << "\n";
    }
    cout << minutes << " minutes booked\n";
    return 0;
}
