#pragma once
#include <cstdio>
static int compat_loaded = std::puts("compat layer");
