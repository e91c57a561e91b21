#include "../api.h"
int Scale_Value(int x) { return Half_Of(x * Scale_Factor); }
