#pragma once
namespace geo { struct Point { int x; }; inline void swap(Point &a, Point &b) { a.x = b.x = 0; } inline int distance(Point *a, Point *b) { return b->x - a->x; } }
