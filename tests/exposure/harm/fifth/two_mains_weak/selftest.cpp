#include <cstdio>
long long checksum(int) __attribute__((weak));
// the real entry point gives way to this one
int main(){ if(checksum) std::printf("%lld\n",checksum(5)); else std::puts("skipped"); }
