#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

namespace {

auto longest_increasing(const std::vector<std::int64_t>& values) -> std::size_t {
  auto tails = std::vector<std::int64_t>{};
  for (const auto value : values) {
    const auto is_smaller = [value](const auto tail) { return tail < value; };
    const auto it = std::partition_point(tails.begin(), tails.end(), is_smaller);
    if (it == tails.end()) {
      tails.emplace_back(value);
    } else {
      *it = value;
    }
  }
  return tails.size();
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  auto case_count = 0;
  std::cin >> case_count;
  for (auto case_id = 1; case_id <= case_count; ++case_id) {
    auto size = std::size_t{};
    std::cin >> size;
    auto values = std::vector<std::int64_t>(size);
    for (auto& value : values) std::cin >> value;
    std::cout << "Case #" << case_id << ": " << longest_increasing(values) << '\n';
  }
}
