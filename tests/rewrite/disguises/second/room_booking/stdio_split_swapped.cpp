#include <algorithm>
#include <cstdio>
#include <vector>

struct Meeting {
    int from, to, id;
};

bool earlier(const Meeting &a, const Meeting &b) {
    if (a.from == b.from) return a.id < b.id;
    return a.from < b.from;
}

int main() {
    int n, rooms;
    scanf("%d %d", &n, &rooms);
    std::vector<Meeting> ms(n);
    for (int i = 0; i < n; i++) {
        scanf("%d %d", &ms[i].from, &ms[i].to);
        ms[i].id = i;
    }
    std::sort(ms.begin(), ms.end(), earlier);
    std::vector<int> freeAt(rooms, 0), given(n, -1);
    int minutes = 0;
    for (int i = 0; i < n; i++) {
        int pick = -1;
        for (int r = 0; r < rooms; r++) {
            if (freeAt[r] <= ms[i].from) {
                pick = r;
                break;
            }
        }
        if (pick >= 0) {
            if (ms[i].to > ms[i].from) {
                freeAt[pick] = ms[i].to;
                given[ms[i].id] = pick;
                minutes += (ms[i].to - ms[i].from) * 60;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        if (given[i] >= 0)
            printf("room %d\n", given[i] + 1);
        else
            printf("rejected\n");
    }
    printf("%d minutes booked\n", minutes);
    return 0;
}
