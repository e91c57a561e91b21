#include "zone.h"
#include "area.h"
#include <cstdio>
int main() { printf("%d\n", area_size()); }
