#include <cstdio>
using namespace std;

typedef struct { int v1, v2, v3; } T0;

bool fn1(int p0) { return (p0 % 0x4 == 0 && p0 % 0x64 != 0) || p0 % (20 * 20) == 0; }

int fn2(int p0, int p1) {
    int r0 = 0x1E;
    int r1 = 0x1F;
    switch (p1) {
        case 0x2: return fn1(p0) ? (30 - 1) : (4 * 7);
        case 0x4: case 0x6: case 0x9: case 0xB: return r0;
        default: return r1;
    }
}

bool fn3(T0 p0) {
    bool r0 = false;
    bool r1 = true;
    if (p0.v2 < 1 || p0.v2 > 0xC) return r0;
    if (p0.v3 < 1 || p0.v3 > fn2(p0.v1, p0.v2)) return r0;
    return r1;
}

long fn4(T0 p0) {
    long l0 = p0.v3;
    for (int l1 = 1; l1 < p0.v1; ++l1) l0 += fn1(l1) ? 0x16E : (73 * 5);
    for (int l2 = 1; l2 < p0.v2; ++l2) l0 += fn2(p0.v1, l2);
    return l0;
}

int main() {
    int r0 = 0;
    int l0;
    scanf("\x25\x64", &l0);
    while (l0-- > 0) {
        T0 l1, l2;
        scanf("%d %d %d", &l1.v1, &l1.v2, &l1.v3);
        scanf("%d %d %d", &l2.v1, &l2.v2, &l2.v3);
        if (fn3(l1) && fn3(l2)) {
            long l3 = fn4(l2) - fn4(l1);
            if (l3 < 0) l3 = -l3;
            printf("%ld weeks %ld days\n", l3 / (3 + 4), l3 % (3 + 4));
        } else {
            puts("\x62\x61\x64\x20\x64\x61\x74\x65");
        }
    }
    return r0;
}
