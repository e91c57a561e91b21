#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  size_t width;
  cin >> width;
  vector<string> lines;
  string word, current;
  bool capital = true;
  int sentences = 0;
  while (cin >> word) {
    if (capital && !(word[0] < 0x61 || word[0] > 0x7a)) {
      word[0] -= (1 << 5);
    }
    char tail = word[word.size() - 1];
    if (tail != '\x2e' && tail != '\x21' && tail != '\x3f')
      capital = false;
    else
      capital = true, sentences++;
    if (!current.empty()) {
      if (width < current.size() + 1 + word.size())
        lines.push_back(current), current = word;
      else
        current += "\x20" + word;
    } else {
      current = word;
    }
  }
  if (!current.empty()) lines.push_back(current);
  for (size_t i = 0; lines.size() > i; i++) {
    while (width > lines[i].size()) lines[i] += '\40';
    cout << "\174" << lines[i], cout << "\174" << endl;
  }
  cout << sentences << (1 != sentences ? " sentence\163" : " sentence") << endl;
}
