#pragma once
#define AREA_SIZE 40
