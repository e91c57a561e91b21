#include <algorithm>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

auto common_divisor(const std::vector<std::int64_t>& values) -> std::int64_t {
  const auto combine = [](const auto acc, const auto value) { return std::gcd(acc, value); };
  return std::accumulate(values.cbegin(), values.cend(), std::int64_t{0}, combine);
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
    std::cout << "Case #" << case_id << ": " << common_divisor(values) << '\n';
  }
}
