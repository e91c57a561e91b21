// Prints the most common words of a text.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#define all(c) (c).begin(), (c).end()
#define pb push_back

using namespace std;
using psi = pair<string, int>;

map<string, int> cnt;
vector<psi> v;

int main()
{
    int k;
    string s, w;
    cin >> k;

    // Step 1: count
    while (cin >> s)
    {
        w.clear();
        for (char c : s)
        {
            bool upper = c >= 'A' && c <= 'Z';
            bool lower = c >= 'a' && c <= 'z';
            if (upper)
                w += char(c + 32);
            else if (lower)
                w += c;
        }
        if (!w.empty())
            cnt[w]++;
    }

    // Step 2: order
    for (auto& it : cnt)
        v.pb(it);
    auto order = [](const psi& a, const psi& b)
    {
        if (a.second != b.second)
            return a.second > b.second;
        return a.first < b.first;
    };
    sort(all(v), order);

    // Step 3: print
    int total = (int)v.size();
    for (int i = 0; i < k && i < total; i++)
    {
        int place = i + 1;
        cout << place << ". " << v[i].first << " x" << v[i].second << "\n";
    }
    cout << "distinct: " << v.size() << "\n";
}
