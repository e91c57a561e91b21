#include <cctype>
#include <iostream>
#include <sstream>
#include <stack>
#include <string>

typedef long long num_t;
typedef std::stack<num_t> pile_t;

static num_t take(pile_t& pile)
{
  num_t item = pile.top();
  pile.pop();
  return item;
}

static bool is_number(const std::string& text)
{
  return std::isdigit(text[0]);
}

// Evaluates one postfix expression; false means malformed.
static bool evaluate(const std::string& line, num_t& result)
{
  const bool bad = false;
  const bool good = true;
  std::istringstream in(line);
  pile_t values;
  std::string token;
  while (in >> token) {
    if (is_number(token)) {
      values.push(std::stoll(token));
      continue;
    }
    if (values.size() < 2) return bad;
    num_t rhs = take(values);
    num_t lhs = take(values);
    switch (token[0]) {
      case '+': values.push(lhs + rhs); break;
      case '-': values.push(lhs - rhs); break;
      case '*': values.push(lhs * rhs); break;
      default:
        if (rhs == 0) return bad;
        values.push(lhs / rhs);
    }
  }
  if (values.size() != 1) return bad;
  result = values.top();
  return good;
}

int main()
{
  int code = 0;
  std::string line;
  std::getline(std::cin, line);
  int count = std::stoi(line);
  for (int i = 0; i < count; ++i) {
    std::getline(std::cin, line);
    num_t result = 0;
    if (evaluate(line, result))
      std::cout << "= " << result << '\n';
    else
      std::cout << "error\n";
  }
  return code;
}
