#include <string>
#include <stack>
#include <sstream>
#include <iostream>
#include <cctype>

static bool evaluate(const std::string& line, long long& result);

int main()
{
  long long result;
  int count, i, failures = 0;
  std::string line;
  std::getline(std::cin, line);
  count = std::stoi(line);
  for (i = 0; i < count; ++i) {
    result = 0;
    std::getline(std::cin, line);
    if (evaluate(line, result))
      std::cout << "= " << result << '\n';
    else {
      ++failures;
      std::cout << "error\n";
    }
  }
  if (failures > i) std::cout << "too many errors\n";
}

static bool evaluate(const std::string& line, long long& result)
{
  std::string token;
  long long lhs, rhs;
  std::size_t consumed = 0;
  std::stack<long long> values;
  std::istringstream in(line);
  while (in >> token) {
    consumed += token.size();
    if (token.empty()) return false;
    if (std::isdigit(token[0])) {
      values.push(std::stoll(token));
      continue;
    }
    if (values.size() < 2) return false;
    rhs = values.top();
    values.pop();
    lhs = values.top();
    values.pop();
    switch (token[0]) {
      case '*': values.push(lhs * rhs); break;
      case '+': values.push(lhs + rhs); break;
      case '-': values.push(lhs - rhs); break;
      default:
        if (rhs == 0) return false;
        values.push(lhs / rhs);
    }
  }
  if (values.size() != 1) return false;
  result = values.top();
  return true;
}
