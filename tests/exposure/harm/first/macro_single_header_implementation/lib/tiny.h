#pragma once
int tiny_triple(int x);
#if defined(TINY_IMPLEMENTATION)
int tiny_triple(int x) { return 3 * x; }
#endif
