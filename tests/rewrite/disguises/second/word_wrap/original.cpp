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
    if (capital && word[0] >= 'a' && word[0] <= 'z') {
      word[0] -= 32;
    }
    char tail = word[word.size() - 1];
    if (tail == '.' || tail == '!' || tail == '?') {
      capital = true;
      sentences++;
    } else {
      capital = false;
    }
    if (current.empty()) {
      current = word;
    } else if (current.size() + 1 + word.size() <= width) {
      current += " " + word;
    } else {
      lines.push_back(current);
      current = word;
    }
  }
  if (!current.empty()) lines.push_back(current);
  for (size_t i = 0; i < lines.size(); i++) {
    while (lines[i].size() < width) lines[i] += ' ';
    cout << "|" << lines[i] << "|" << endl;
  }
  cout << sentences << (sentences == 1 ? " sentence" : " sentences") << endl;
}
