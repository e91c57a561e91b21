#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

bool between(char c, char lo, char hi) {
  return c >= lo && c <= hi;
}

bool ranksFirst(const std::pair<std::string, int>& a, const std::pair<std::string, int>& b) {
  return a.second != b.second ? a.second > b.second : a.first < b.first;
}

std::string clean(const std::string& s) {
  std::string r;
  for (char c : s) {
    between(c, 'A', 'Z') ? void(r += char(c + 32)) : between(c, 'a', 'z') ? void(r += c) : void();
  }
  return r;
}

int main() {
  int k;
  std::cin >> k;
  std::map<std::string, int> cnt;
  std::string s;
  while (std::cin >> s) {
    std::string w = clean(s);
    if (!w.empty()) cnt[w]++;
  }
  std::vector<std::pair<std::string, int>> v;
  for (auto& it : cnt) v.push_back(it);
  std::sort(v.begin(), v.end(), ranksFirst);
  for (int i = 0; i < k && i < (int)v.size(); i++) {
    std::cout << i + 1 << ". " << v[i].first << " x" << v[i].second << "\n";
  }
  std::cout << "distinct: " << v.size() << "\n";
}
