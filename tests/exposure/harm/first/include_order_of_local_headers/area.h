#pragma once
#ifndef AREA_SIZE
#define AREA_SIZE 5
#endif
inline int area_size() { return AREA_SIZE; }
