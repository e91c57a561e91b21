#include <cctype>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <stack>
#include <string>

// Evaluates one postfix expression; false means malformed.
static bool evaluate(const std::string& line, long long& result)
{
  std::istringstream in(line);
  std::stack<long long> values;
  std::string token;
  for (;;) {
    if (!(in >> token)) break;
    if (!std::isdigit(token[0])) {
      if (values.size() < 0x2) return false;
      long long rhs = values.top();
      values.pop();
      long long lhs = values.top();
      values.pop();
      switch (token[0]) {
        case 0x2B: values.push(lhs + rhs); break;
        case 0x2D: values.push(lhs - rhs); break;
        case '\x2a': values.push(lhs * rhs); break;
        default:
          if (rhs != 0) values.push(lhs / rhs);
          else return false;
      }
    } else {
      values.push(std::stoll(token));
    }
  }
  if (values.size() == 0x1) {
    result = values.top();
    return true;
  }
  return false;
}

int main()
{
  std::string line;
  std::getline(std::cin, line);
  int count = std::stoi(line);
  for (int i = 0;; ++i) {
    if (i >= count) break;
    std::getline(std::cin, line);
    long long result = 0;
    if (!evaluate(line, result))
      std::printf("\x65rror\n");
    else
      std::printf("\075 %lld\n", result);
  }
}
