#define TINY_IMPLEMENTATION
#include "lib/tiny.h"
