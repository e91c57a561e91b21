#pragma once
#include <cstdio>
inline void mark(int line = __builtin_LINE()) { std::printf("at %d\n", line); }
