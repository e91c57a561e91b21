#include <cctype>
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
  while (in >> token) {
    if (std::isdigit(token[0])) {
      values.push(std::stoll(token));
      continue;
    }
    if (values.size() < 2) return false;
    long long rhs = values.top();
    values.pop();
    long long lhs = values.top();
    values.pop();
    switch (token[0]) {
      case '+': values.push(lhs + rhs); break;
      case '-': values.push(lhs - rhs); break;
      case '*': values.push(lhs * rhs); break;
      default:
        if (rhs == 0) return false;
        values.push(lhs / rhs);
    }
  }
  if (values.size() != 1) return false;
  result = values.top();
  return true;
}

int main()
{
  std::string line;
  std::getline(std::cin, line);
  int count = std::stoi(line);
  for (int i = 0; i < count; ++i) {
    std::getline(std::cin, line);
    long long result = 0;
    if (evaluate(line, result))
      std::cout << "= " << result << '\n';
    else
      std::cout << "error\n";
  }
}
