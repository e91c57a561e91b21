#include <iostream>
using namespace std;
#include "api.h"
int Scale_Factor = 6;
int main() { int zz; cin >> zz; cout << Scale_Value(zz) << '\n'; }
