#include <cstdio>
using namespace std;
int main2();
#ifdef LOCAL
int count, left, right, y1, index;
#endif
int main() {
#ifdef LOCAL
    count = 3; left = 1; right = 2; y1 = 4; index = 5;
    printf("%d\n", count + left + right + y1 + index);
#endif
    puts("done");
}
