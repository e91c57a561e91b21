#include <cstdio>
#undef NDEBUG
#include <assert.h>
int hits = 0;
void checked() { assert(++hits); }
#define NDEBUG
#include <assert.h>
void quiet() { assert(hits += 100); }
int main() { checked(); quiet(); printf("%d\n", hits); }
