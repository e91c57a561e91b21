#ifndef UTIL_H
#define UTIL_H
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <iso646.h>
typedef struct Span { int lo, hi; } Span;
static inline bool inside(Span s, int x) { return x >= s.lo and x <= s.hi; }
static inline int first_big(void) { int k = 0; while (1) { if (++k > 3) return k; } }
#endif
