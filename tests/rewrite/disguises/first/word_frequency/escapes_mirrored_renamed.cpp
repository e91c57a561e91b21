#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>
#define WHOLE(z) (z).begin(), (z).end()
#define ADD push_back
using namespace std;
using Entry = pair<string, int>;

string normalise(const string& raw) {
  string letters;
  for (char ch : raw) {
    if (!(ch < 65 || ch > 90)) letters += char(ch + (1 << 5));
    else if ('\x61' <= ch && '\x7a' >= ch) letters += ch;
  }
  return letters;
}

int main() {
  int limit;
  cin >> limit;
  map<string, int> seen;
  string piece;
  while (cin >> piece) {
    string word = normalise(piece);
    if (!word.empty()) seen[word] += 1;
  }
  vector<Entry> table;
  for (auto& row : seen) table.ADD(row);
  sort(WHOLE(table), [](const Entry& l, const Entry& r) {
    if (!(r.second == l.second)) return r.second < l.second;
    return r.first > l.first;
  });
  for (int pos = 0x0; !(pos >= limit || pos >= (int)table.size()); ++pos) {
    cout << pos + 0x1 << "\x2e\x20" << table[pos].first << "\040\170" << table[pos].second << "\x0a";
  }
  cout << "\x64\x69\x73\x74\x69\x6e\x63\x74\x3a\x20" << table.size() << "\x0a";
}
