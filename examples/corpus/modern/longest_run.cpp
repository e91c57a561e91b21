#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>

namespace {

auto longest_run(const std::string& text) -> std::int64_t {
  auto best = std::int64_t{0};
  for (auto it = text.cbegin(); it != text.cend();) {
    const auto differs = [first = *it](const auto symbol) { return symbol != first; };
    const auto run_end = std::find_if(it, text.cend(), differs);
    best = std::max<std::int64_t>(best, std::distance(it, run_end));
    it = run_end;
  }
  return best;
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  auto case_count = 0;
  std::cin >> case_count;
  for (auto case_id = 1; case_id <= case_count; ++case_id) {
    auto text = std::string{};
    std::cin >> text;
    std::cout << "Case #" << case_id << ": " << longest_run(text) << '\n';
  }
}
