#include <iostream>
#ifdef NARROW
typedef int word;
#else
#define int long long
typedef int word;
#endif
