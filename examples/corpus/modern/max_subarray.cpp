#include <algorithm>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

auto best_slice_sum(const std::vector<std::int64_t>& values) -> std::int64_t {
  const auto extend = [](const auto acc, const auto value) { return std::max(acc + value, value); };
  auto sums = std::vector<std::int64_t>(values.size());
  std::partial_sum(values.cbegin(), values.cend(), sums.begin(), extend);
  return *std::max_element(sums.cbegin(), sums.cend());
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
    std::cout << "Case #" << case_id << ": " << best_slice_sum(values) << '\n';
  }
}
