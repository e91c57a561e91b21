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

bool valid(Date t) {
    if (t.m < 1 || t.m > 12) return false;
    if (t.d < 1 || t.d > monthLen(t.y, t.m)) return false;
    return true;
}

long serial(Date t) {
    long days = t.d;
    for (int y = 1; y < t.y; ++y) days += leap(y) ? 366 : 365;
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
            if (gap < 0) gap = -gap;
            printf("%ld weeks %ld days\n", gap / 7, gap % 7);
        } else {
            puts("bad date");
        }
    }
    return 0;
}
