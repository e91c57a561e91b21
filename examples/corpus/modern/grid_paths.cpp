#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr auto modulus = std::int64_t{1'000'000'007};

auto count_paths(const std::vector<std::string>& rows, const std::size_t width) -> std::int64_t {
  auto ways = std::vector<std::int64_t>(width);
  ways.front() = 1;
  for (const auto& row : rows) {
    auto acc = std::int64_t{0};
    auto it = row.cbegin();
    for (auto& value : ways) {
      acc = *it == '#' ? 0 : (acc + value) % modulus;
      value = acc;
      ++it;
    }
  }
  return ways.back();
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  auto case_count = 0;
  std::cin >> case_count;
  for (auto case_id = 1; case_id <= case_count; ++case_id) {
    auto height = std::size_t{};
    auto width = std::size_t{};
    std::cin >> height >> width;
    auto rows = std::vector<std::string>(height);
    for (auto& row : rows) std::cin >> row;
    std::cout << "Case #" << case_id << ": " << count_paths(rows, width) << '\n';
  }
}
