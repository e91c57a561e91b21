#include <cstdio>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  size_t width, i;
  vector<string> lines;
  string word;
  string current;
  bool capital;
  int sentences;
  char tail;
  scanf("%zu", &width);
  capital = true;
  for (sentences = 0; cin >> word;) {
    if (capital && word[0] >= 'a' && word[0] <= 'z') {
      word[0] -= 32;
    }
    tail = word[word.size() - 1];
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
  i = 0;
  while (i < lines.size()) {
    for (; lines[i].size() < width; lines[i] += ' ') {
    }
    printf("|%s|\n", lines[i].c_str());
    i++;
  }
  if (sentences == 1) {
    printf("%d sentence\n", sentences);
  } else {
    printf("%d sentences\n", sentences);
  }
}
