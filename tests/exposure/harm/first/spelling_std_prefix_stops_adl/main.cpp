#include <iostream>
#include <iterator>
#include <utility>
#include "geo/point.h"
#ifndef STRICT_NAMES
using namespace std;
#endif
void head() { std::cout << "points\n"; }
using namespace std;
int main() { head(); geo::Point p[2] = {{4}, {30}}; std::swap(p[0], p[1]); std::cout << p[0].x << ' ' << std::distance(p, p + 1) << std::endl; }
