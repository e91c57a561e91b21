#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Meeting {
    int from, to, id;
};

bool earlier(const Meeting &a, const Meeting &b) {
    if (a.from != b.from) return a.from < b.from;
    return a.id < b.id;
}

int main() {
    int n, rooms;
    cin >> n >> rooms;
    vector<Meeting> ms(n);
    for (int i = 0; i < n; i++) {
        cin >> ms[i].from >> ms[i].to;
        ms[i].id = i;
    }
    sort(ms.begin(), ms.end(), earlier);
    vector<int> freeAt(rooms, 0), given(n, -1);
    int minutes = 0;
    for (int i = 0; i < n; i++) {
        int pick = -1;
        for (int r = 0; r < rooms; r++) {
            if (freeAt[r] <= ms[i].from) {
                pick = r;
                break;
            }
        }
        if (pick >= 0 && ms[i].to > ms[i].from) {
            freeAt[pick] = ms[i].to;
            given[ms[i].id] = pick;
            minutes += (ms[i].to - ms[i].from) * 60;
        }
    }
    for (int i = 0; i < n; i++) {
        if (given[i] < 0)
            cout << "rejected\n";
        else
            cout << "room " << given[i] + 1 << "\n";
    }
    cout << minutes << " minutes booked\n";
    return 0;
}
