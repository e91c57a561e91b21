#include <cstdlib>
#include <cstdio>
#include <vector>
int allocations = 0;
void *operator new(std::size_t n) { allocations++; return malloc(n); }
void operator delete(void *p) noexcept { free(p); }
void operator delete(void *p, std::size_t) noexcept { free(p); }
int main() { int before = allocations; std::vector<int> v(10); printf("%d\n", allocations - before); }
