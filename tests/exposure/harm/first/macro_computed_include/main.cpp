#include <iostream>
using namespace std;
#ifdef FAST
#define ENGINE "engine/fast.h"
#else
#define ENGINE "engine/slow.h"
#endif
#define STEP 3
#include ENGINE
int main() { cout << engine_step() << ' ' << STEP << '\n'; }
