#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;
struct Point { int x, y; } points[3], origin;
const char *names[] = {"zero", "one"};
int sum(const int *values, int count) { return count ? values[0] + sum(values + 1, count - 1) : 0; }
int main() {
    int a[5] = {3, 1, 2}, n = sizeof(a) / sizeof(a[0]), grid[2][3], flat[2][2];
    bool seen[5];
    char text[16], copy[16], colours[] = "RGB";
    memset(seen, 0, sizeof seen);
    memset(flat, -1, sizeof(flat));
    sort(a, a + n);
    for (auto &row : flat) for (int cell : row) origin.x += cell;
    fill(grid[1], grid[1] + 3, 4);
    scanf("%d %*c", &points[1].y);
    scanf("%s", text);
    strcpy(copy, text);
    copy[1] = '\0';
    seen[a[4]] = true;
    printf("%d %d %d %d %d\n", sum(a, n), grid[1][2], origin.x, points[1].y, int(lower_bound(a, a + n, 2) - a));
    printf("%s %s %c %s %d\n", text, copy, colours[2], names[seen[3]], (int)strlen(text));
}
// ---- normal form ----
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>
using namespace std;
struct Point {
    int x, y;
};
vector<Point> points(3);
Point origin;
vector<const char *> names = {"zero", "one"};

long long sum(const long long *values, long long count) {
    return count ? values[0] + sum(values + 1, count - 1) : 0;
}

int main() {
    vector<long long> a = {3, 1, 2, 0, 0};
    long long n = (a.size() * sizeof(a[0])) / sizeof(a[0]);
    vector<vector<long long>> grid(2, vector<long long>(3));
    long long flat[2][2];
    vector<long long> seen(5);
    string text;
    string copy(16, '\0');
    string colours = "RGB";
    memset(seen.data(), 0, seen.size() * sizeof(seen[0]));
    memset(flat, -1, sizeof(flat));
    sort(a.begin(), a.begin() + n);
    for (auto &row : flat)
        for (long long cell : row)
            origin.x += cell;
    fill(grid[1].begin(), grid[1].begin() + 3, 4);
    scanf("%d %*c", &points[1].y);
    cin >> text;
    strcpy(&copy[0], text.c_str());
    copy[1] = '\0';
    seen[a[4]] = 1;
    cout << sum(a.data(), n) << " " << grid[1][2] << " " << origin.x << " " << points[1].y << " " << (long long)(lower_bound(a.data(), a.data() + n, 2) - a.data()) << "\n";
    cout << text << " " << &copy[0] << " " << colours[2] << " " << names[seen[3]] << " " << (long long)text.size() << "\n";
    return 0;
}
