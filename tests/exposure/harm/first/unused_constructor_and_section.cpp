#include <cstdio>
static int level = 0;
static void setup() __attribute__((constructor));
static void setup() { level += 4; }
[[gnu::destructor]] static void finish() { puts("done"); }
static void extra() { level += 30; }
__attribute__((used, section(".init_array"))) static void (*hook)() = extra;
int main() { printf("%d\n", level); }
