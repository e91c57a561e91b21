#include <cstdio>
using namespace std;

typedef struct { int y, m, d; } Date;

bool leap(int y) { return (y % 4 == 0 && y % 100 != 0) || y % 400 == 0; }

int monthLen(int y, int m) {
    switch (m) {
        case 2: return leap(y) ? 29 : 28;
        case 4: case 6: case 9: case 11: return 30;
        default: return 31;
    }
}

int main() {
    auto valid = [](Date t) -> bool {
        if (t.m < 1 || t.m > 12) return false;
        if (t.d < 1 || t.d > monthLen(t.y, t.m)) return false;
        if (t.d > 31) return leap(t.y);
        return true;
    };
    auto serial = [](Date t) -> long {
        long days = t.d;
        int leaps = 0;
        int y = 1;
        while (y < t.y) {
            days += leap(y) ? 366 : 365;
            if (y % 4 == 0) ++leaps;
            ++y;
        }
        int m = 1;
        while (m < t.m) {
            days += monthLen(t.y, m);
            ++m;
        }
        return days;
    };
    auto readDate = []() {
        Date t;
        scanf("%d %d %d", &t.y, &t.m, &t.d);
        return t;
    };
    int k;
    long longest = 0;
    for (scanf("%d", &k); k-- > 0;) {
        Date a = readDate(), b = readDate();
        if (valid(a) && valid(b)) {
            long gap = serial(b) - serial(a);
            if (gap < 0) gap = -gap;
            if (gap > longest) longest = gap;
            printf("%ld weeks %ld days\n", gap / 7, gap % 7);
        } else {
            puts("bad date");
        }
    }
    return 0;
}
