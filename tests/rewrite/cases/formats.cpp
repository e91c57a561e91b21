#include <cstdio>
#include <string>
enum Colour { red, green };
int calls;
int next_call() { return ++calls; }
int main() {
    int n; char c; double x; char word[8];
    scanf("%d %c%lf %3s", &n, &c, &x, word);
    printf("[%5d|%-5d|%05d|%+d|%x]\n", n, n, -n, n, 255);
    printf("[%8.3f|%-8.1lf|%e|%g|%.0f|%.*f]\n", x, x, x, x, x, n % 4, x);
    printf("[%c|%d|%3c|%10s|%-6s|100%%]\n", c + 1, c, c, word, std::string("ab").c_str());
    printf("%d %d %d\n", n > 3 ? 1 : 0, n & 6, green);
    printf("%u %d\n", n, next_call());
    printf("%5s%s\n", "a", "b");
    putchar('0' + n % 10), puts("");
}
// ---- normal form ----
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>
enum Colour {red, green};
long long calls;

long long next_call() {
    return ++calls;
}

int main() {
    long long n;
    char c;
    double x;
    std::string word(8, '\0');
    std::cin >> n >> c >> x >> std::setw(4) >> &word[0];
    std::cout << "[" << std::setw(5) << n << "|" << std::left << std::setw(5) << n << std::right << "|" << std::internal << std::setfill('0') << std::setw(5) << -n << std::right << std::setfill(' ') << "|" << std::showpos << n << std::noshowpos << "|" << std::hex << 255 << std::dec << "]\n";
    std::cout << "[" << std::fixed << std::setprecision(3) << std::setw(8) << x << "|" << std::fixed << std::setprecision(1) << std::left << std::setw(8) << x << std::right << "|" << std::scientific << std::setprecision(6) << x << "|" << std::defaultfloat << std::setprecision(6) << x << "|" << std::fixed << std::setprecision(0) << x << "|" << std::fixed << std::setprecision(n % 4) << x << "]\n";
    std::cout << "[" << (char)(c + 1) << "|" << (long long)c << "|" << std::setw(3) << c << "|" << std::setw(10) << &word[0] << "|" << std::left << std::setw(6) << std::string("ab") << std::right << "|100%]\n";
    std::cout << (n > 3 ? 1 : 0) << " " << (n & 6) << " " << (long long)green << "\n";
    std::cout << (unsigned long long)n << " " << next_call() << "\n";
    std::cout << std::setw(5) << "a" << "b\n";
    std::cout << (char)('0' + n % 10), std::cout << "\n";
    return 0;
}
