#include <cassert>
#include <climits>
#include <cstdio>
#define int long long
#define TEXT(x) #x
#define EXPANDED_TEXT(x) TEXT(x)
#define GLUE(a, b) a##b
#define SAY(format, ...) printf(format, ##__VA_ARGS__)
#define ALL(args...) sum(args)
#define LIMIT 3
#if LIMIT > 2 && defined(__cplusplus)
#define PICK 1
#elif 1 // it's never reached
#error not this one
#endif
#ifdef LOCAL
#include "missing.h"
#endif
int sum(int a, int b) { return a + b; }
#define sum(a, b) (sum(a, b) + 1)
signed main() {
    int GLUE(va, lue) = ALL(LIMIT, \
                            PICK);
#undef LIMIT
    int LIMIT = 2;
    assert(value > 0 && LIMIT);
    SAY("plain " EXPANDED_TEXT(PICK) TEXT("q\n") "\n");
    SAY("%lld %lld\n", value, LIMIT);
}
// ---- normal form ----
#include <cassert>
#include <climits>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

long long sum(long long a, long long b) {
    return a + b;
}

int main() {
    long long value = (sum(3, 1) + 1);
    long long LIMIT = 2;
    assert(value > 0 && LIMIT);
    std::cout << "plain 1\"q\\n\"\n";
    std::cout << value << " " << LIMIT << "\n";
    return 0;
}
