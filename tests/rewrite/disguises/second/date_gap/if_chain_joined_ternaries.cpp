#include <cstdio>
using namespace std;

typedef struct { int y, m, d; } Date;

bool leap(int y) {
    if (y % 4 == 0 && y % 100 != 0) return true;
    return y % 400 == 0;
}

int monthLen(int y, int m) {
    if (m == 2) {
        if (leap(y)) return 29;
        else return 28;
    } else if (m == 4 || m == 6 || m == 9 || m == 11) {
        return 30;
    } else {
        return 31;
    }
}

bool valid(Date t) {
    if (t.m < 1 || t.m > 12 || t.d < 1 || t.d > monthLen(t.y, t.m)) return false;
    return true;
}

long serial(Date t) {
    long days = t.d;
    for (int y = 1; y < t.y; ++y) {
        if (leap(y)) days += 366;
        else days += 365;
    }
    for (int m = 1; m < t.m; ++m) days += monthLen(t.y, m);
    return days;
}

int main() {
    int k;
    scanf("%d", &k);
    while (k-- > 0) {
        Date a, b;
        scanf("%d %d %d", &a.y, &a.m, &a.d);
        scanf("%d %d %d", &b.y, &b.m, &b.d);
        if (valid(a) && valid(b)) {
            long gap = serial(b) - serial(a);
            gap = gap < 0 ? -gap : gap;
            printf("%ld weeks %ld days\n", gap / 7, gap % 7);
        } else {
            puts("bad date");
        }
    }
    return 0;
}
