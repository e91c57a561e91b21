#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>
#define all(c) (c).begin(), (c).end()
#define pb push_back
using namespace std;
using psi = pair<string, int>;

string clean(const string& s) {
  string r;
  for (char c : s) {
    if (c >= 'A' && c <= 'Z') r += char(c + 32);
    else if (c >= 'a' && c <= 'z') r += c;
  }
  return r;
}

int main() {
  int k;
  cin >> k;
  map<string, int> cnt;
  string s;
  while (cin >> s) {
    string w = clean(s);
    if (!w.empty()) cnt[w]++;
  }
  vector<psi> v;
  for (auto& it : cnt) v.pb(it);
  sort(all(v), [](const psi& a, const psi& b) {
    if (a.second != b.second) return a.second > b.second;
    return a.first < b.first;
  });
  for (int i = 0; i < k && i < (int)v.size(); i++) {
    cout << i + 1 << ". " << v[i].first << " x" << v[i].second << "\n";
  }
  cout << "distinct: " << v.size() << "\n";
}
