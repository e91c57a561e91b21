#include <iostream>
#include <string>
#include <vector>
using namespace std;

static bool is_small(char ch) { return ch >= 'a' && ch <= 'z'; }

static bool closes(char ch) {
  if (ch == '.') return true;
  if (ch == '!') return true;
  if (ch == '?') return true;
  return false;
}

static void place(vector<string>& page, string& row, const string& token, size_t limit) {
  if (row.empty()) {
    row = token;
    return;
  }
  if (row.size() + 1 + token.size() <= limit) {
    row += " " + token;
    return;
  }
  page.push_back(row);
  row = token;
}

int main() {
  size_t limit;
  cin >> limit;
  vector<string> page;
  string token, row;
  bool fresh = true;
  int stops = 0;
  while (cin >> token) {
    if (fresh) {
      if (is_small(token[0])) token[0] -= 32;
    }
    char ending = token[token.size() - 1];
    if (closes(ending)) {
      fresh = true;
      stops++;
    } else {
      fresh = false;
    }
    place(page, row, token, limit);
  }
  if (!row.empty()) page.push_back(row);
  for (size_t k = 0; k < page.size(); k++) {
    while (page[k].size() < limit) page[k] += ' ';
    cout << "|" << page[k] << "|" << endl;
  }
  cout << stops << (stops == 1 ? " sentence" : " sentences") << endl;
}
