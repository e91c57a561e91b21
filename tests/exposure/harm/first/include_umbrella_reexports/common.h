#pragma once
#include <map>
#include <vector>
#include <algorithm>
#include <iostream>
int distinct(const std::vector<int> &v);
