#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {

auto is_balanced(const std::string& text) -> bool {
  const auto closer_of = std::map<char, char>{{'(', ')'}, {'[', ']'}, {'{', '}'}};
  auto pending = std::vector<char>{};
  const auto consume = [&](const auto symbol) {
    if (const auto it = closer_of.find(symbol); it != closer_of.cend()) {
      pending.emplace_back(it->second);
      return true;
    }
    if (pending.empty() || pending.back() != symbol) return false;
    pending.pop_back();
    return true;
  };
  return std::all_of(text.cbegin(), text.cend(), consume) && pending.empty();
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  auto case_count = 0;
  std::cin >> case_count;
  for (auto case_id = 1; case_id <= case_count; ++case_id) {
    auto text = std::string{};
    std::cin >> text;
    std::cout << "Case #" << case_id << ": " << (is_balanced(text) ? "YES" : "NO") << '\n';
  }
}
