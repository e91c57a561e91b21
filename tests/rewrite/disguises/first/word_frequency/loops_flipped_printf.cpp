#include <algorithm>
#include <cstdio>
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
  size_t at = 0;
  while (at < s.size()) {
    char c = s[at];
    if (c >= 'A' && c <= 'Z') r += char(c + 32);
    else if (c >= 'a') {
      if (c <= 'z') r += c;
    }
    at++;
  }
  return r;
}

int main() {
  int k;
  scanf("%d", &k);
  map<string, int> cnt;
  for (string s; cin >> s;) {
    string w = clean(s);
    if (w.empty()) continue;
    cnt[w]++;
  }
  vector<psi> v;
  for (auto& it : cnt) v.pb(it);
  sort(all(v), [](const psi& a, const psi& b) {
    if (a.second == b.second) return a.first < b.first;
    else return a.second > b.second;
  });
  int i = 0;
  while (i < k) {
    if (i >= (int)v.size()) break;
    printf("%d. %s x%d\n", i + 1, v[i].first.c_str(), v[i].second);
    i++;
  }
  printf("distinct: %zu\n", v.size());
}
