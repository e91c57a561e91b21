#include "common.h"
int distinct(const std::vector<int> &v) { std::map<int, int> m; for (int x : v) ++m[x]; return m.size(); }
