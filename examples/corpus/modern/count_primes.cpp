#include <algorithm>
#include <cstdint>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

auto count_primes(const std::size_t limit) -> std::int64_t {
  auto candidates = std::vector<std::int64_t>(limit);
  std::iota(candidates.begin(), candidates.end(), 1);
  const auto is_prime = [](const auto value) {
    for (auto divisor = std::int64_t{2}; divisor * divisor <= value; ++divisor) {
      if (value % divisor == 0) return false;
    }
    return value > 1;
  };
  return std::count_if(candidates.cbegin(), candidates.cend(), is_prime);
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  auto case_count = 0;
  std::cin >> case_count;
  for (auto case_id = 1; case_id <= case_count; ++case_id) {
    auto limit = std::size_t{};
    std::cin >> limit;
    std::cout << "Case #" << case_id << ": " << count_primes(limit) << '\n';
  }
}
