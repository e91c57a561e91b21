#include <iostream>
using namespace std;

typedef struct { int y, m, d; } Date;

int monthLen(int y, int m);
bool leap(int y);

long serial(Date t) {
    long days = t.d;
    for (int m = 1; t.m > m; ++m) days += monthLen(t.y, m);
    for (int y = 1; t.y > y; ++y) days += !leap(y) ? 365 : 366;
    return days;
}

bool valid(Date t) {
    if (!(t.m >= 1 && t.m <= 12)) return false;
    if (!(1 <= t.d && monthLen(t.y, t.m) >= t.d)) return false;
    return true;
}

int main() {
    int k;
    cin >> k;
    while (0 < k--) {
        Date a, b;
        cin >> a.y >> a.m >> a.d >> b.y >> b.m >> b.d;
        if (!valid(a) || !valid(b)) {
            cout << "bad date" << endl;
        } else {
            long gap = serial(b) - serial(a);
            if (0 > gap) gap = -gap;
            cout << gap / 7 << " weeks " << gap % 7 << " days" << endl;
        }
    }
    return 0;
}

int monthLen(int y, int m) {
    switch (m) {
        case 11: case 9: case 6: case 4: return 30;
        case 2: return !leap(y) ? 28 : 29;
        default: return 31;
    }
}

bool leap(int y) { return !((y % 4 != 0 || y % 100 == 0) && y % 400 != 0); }
