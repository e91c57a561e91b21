#include <compare>
#include <concepts>
#include <iostream>
#include <map>
#include <ranges>
#include <string>
#include <vector>
namespace shapes::flat {
template <typename T> concept Number = std::integral<T> || std::floating_point<T>;
template <Number T, std::size_t Sides = 4> requires(Sides > 2) class Shape final {
  public:
    constexpr explicit Shape(T side) noexcept : side_{side} {}
    [[nodiscard]] constexpr auto perimeter() const -> T { return side_ * Sides; }
    auto operator<=>(const Shape &) const = default;
  private:
    T side_;
};
}
struct Options { int width = 1; bool wide = false; };
enum class Mode : unsigned char { plain, fancy };
template <typename... Ts> auto total(Ts... values) { return (values + ... + 0); }
consteval int square(int n) { return n * n; }
int main() {
    using shapes::flat::Shape;
    std::map<std::string, std::vector<std::vector<int>>> table{{R"(a"b)", {{1'000}}}};
    for (const auto &[key, rows] : table) std::cout << key << rows[0][0];
    auto twice = [factor = 2]<typename T>(T value) mutable { return value * factor; };
    for (int n : std::views::iota(1, 4) | std::views::transform(twice)) std::cout << n;
    if (Options options{.width = 3}; options.width > 2 && !options.wide) std::cout << square(3);
    if constexpr (requires { table.size(); }) std::cout << (Shape(2) < Shape(3)) << Shape(1.5).perimeter();
    char word[8];
    scanf("%s", word + 1);
    std::cout << total(1, 2, 3) << static_cast<int>(Mode::fancy) << (8 >> 1) << word[1] << std::endl;
}
// ---- normal form ----
#include <compare>
#include <concepts>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <ranges>
#include <string>
#include <vector>

namespace shapes::flat {
    template<typename T> concept Number = std::integral<T> || std::floating_point<T>;
    template<Number T, std::size_t Sides = 4> requires(Sides > 2) class Shape final {
        public:

        constexpr explicit Shape(T side) noexcept : side_ {side} {}

        [[nodiscard]] constexpr auto perimeter() const->T {
            return side_ * Sides;
        }

        auto operator<=> (const Shape &) const = default;
        private:
        T side_;
    };
}

struct Options {
    long long width = 1;
    bool wide = 0;
};
enum class Mode : unsigned char {plain, fancy};

template<typename... Ts> auto total(Ts... values) {
    return (values +... + 0);
}

consteval long long square(long long n) {
    return n * n;
}

int main() {
    using shapes::flat::Shape;
    std::map<std::string, std::vector<std::vector<long long>>> table {{R"(a"b)", {{1'000}}}};
    for (const auto &[key, rows] : table)
        std::cout << key << rows[0][0];
    auto twice = [factor = 2]<typename T>(T value) mutable {
        return value * factor;
    };
    for (long long n : std::views::iota(1, 4) | std::views::transform(twice))
        std::cout << n;
    if (Options options {.width = 3}; options.width > 2 && !options.wide)
        std::cout << square(3);
    if constexpr (requires {table.size();})
        std::cout << (Shape(2)<Shape(3)) << std::defaultfloat << std::setprecision(6) << Shape(1.5).perimeter();
    std::string word(8, '\0');
    scanf("%s", &word[0] + 1);
    std::cout << total(1, 2, 3) << static_cast<long long>(Mode::fancy) << (8 >> 1) << word[1] << "\n";
    return 0;
}
