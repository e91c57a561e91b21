#include <numeric>
#include <deque>
#include <cstdio>
#include "detail/fold.h"
int main() { printf("%d\n", fold(5)); }
