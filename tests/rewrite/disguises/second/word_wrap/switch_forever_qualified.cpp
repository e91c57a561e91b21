#include <iostream>
#include <string>
#include <vector>

int main() {
  std::size_t width;
  std::cin >> width;
  std::vector<std::string> lines;
  std::string word, current;
  bool capital = true;
  int sentences = 0;
  for (;;) {
    if (!(std::cin >> word)) break;
    if (capital && word[0] >= 'a' && word[0] <= 'z') {
      word[0] -= 32;
    }
    char tail = word[word.size() - 1];
    switch (tail) {
      case '.':
      case '!':
      case '?':
        capital = true;
        sentences++;
        break;
      default:
        capital = false;
        break;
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
  for (std::size_t i = 0; i < lines.size(); i++) {
    if (lines[i].size() < width) {
      do {
        lines[i] += ' ';
      } while (lines[i].size() < width);
    }
    std::cout << "|" << lines[i] << "|" << std::endl;
  }
  std::cout << sentences << (sentences == 1 ? " sentence" : " sentences") << std::endl;
}
