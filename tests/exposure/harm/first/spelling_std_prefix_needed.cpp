#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
int max(int a, int b) { return a + b; }
struct Bag { vector<int> v; int size() { return std::size(v); } void swap(Bag &o) { std::swap(v, o.v); } };
namespace mine { const char endl = '!'; void say() { std::cout << endl << std::endl; } }
int main() { int a, b; std::cin >> a >> b; int min = std::min(a, b); Bag x{{1, 2}}, y; y.swap(x); mine::say(); ::std::cout << std::max(a, b) << ' ' << max(a, b) << ' ' << min << ' ' << y.size() << '\n'; }
