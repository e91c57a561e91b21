#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
typedef pair<int, int> pii;
using Graph = vector<vector<pii>>;
template <class T> bool lower(T &a, const T &b) { return b < a ? a = b, true : false; }
const char *kind(bool) { return "bool"; }
const char *kind(double) { return "real"; }
int twice(int n) { return 2 * n; }
double twice(double x) { return 3 * x; }
int search(int from, int to, int step) { return from + to + step; }
int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
struct Counter {
    unsigned count = 0;
    Counter operator++(int) { count++; return *this; }
    explicit operator bool() const { return count; }
};
int main() {
    int best = 9, values[] = {3, 1, 2};
    short small = 2;
    float half = 0.5f;
    bool any = best & 8;
    Graph graph(1);
    Counter counter;
    graph[0].push_back(max(pii(1, 2), make_pair(1, 3)));
    lower(best, 4);
    counter++;
    qsort(values, 3, sizeof(int), compare);
    auto odd = [](int n) { if (n < 0) return false; return n % 2 == 1; };
    try { throw 3; } catch (int thrown) { best += thrown; }
    cout << max(best, 0) << min({best, 1, 2}) << ll(half * 4) << any << small << graph[0][0].second << '\n';
    cout << kind(true) << search(1, 2, 3) << bool(counter) << values[0] << odd(3) << twice(1) << endl;
}
// ---- normal form ----
#include <bits/stdc++.h>
using namespace std;

template<class T> long long lower(T &a, const T &b) {
    return b < a ? a = b, 1 : 0;
}

const char *kind(bool) {
    return "bool";
}

const char *kind(double) {
    return "real";
}

long long twice(long long n) {
    return 2 * n;
}

double twice(double x) {
    return 3 * x;
}

long long search(long long from, long long to, long long step) {
    return from + to + step;
}

int compare(const void *a, const void *b) {
    return *(const long long *)a - *(const long long *)b;
}

struct Counter {
    unsigned long long count = 0;

    Counter operator++(int) {
        count++;
        return *this;
    }

    explicit operator bool() const {
        return count;
    }
};

int main() {
    long long best = 9;
    vector<long long> values = {3, 1, 2};
    long long small = 2;
    double half = 0.5f;
    bool any = best & 8;
    vector<vector<pair<long long, long long>>> graph(1);
    Counter counter;
    graph[0].push_back(max<pair<long long, long long>>(pair<long long, long long>(1, 2), make_pair(1, 3)));
    lower<long long>(best, 4);
    counter++;
    qsort(values.data(), 3, sizeof(long long), compare);
    auto odd = [](long long n) {
        if (n < 0)
            return false;
        return n % 2 == 1;
    };
    try {
        throw 3;
    } catch (int thrown) {
        best += thrown;
    }
    cout << max<long long>(best, 0) << min<long long>({best, 1, 2}) << (long long)(half * 4) << any << small << graph[0][0].second << "\n";
    cout << kind(true) << ::search(1, 2, 3) << bool(counter) << values[0] << odd(3) << twice((long long)1) << "\n";
    return 0;
}
