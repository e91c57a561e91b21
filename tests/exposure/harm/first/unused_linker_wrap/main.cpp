#include <iostream>
using namespace std;
extern "C" int fetch_value(int);
extern "C" int __real_fetch_value(int);
extern "C" int __wrap_fetch_value(int x) { return __real_fetch_value(x) + 1000; }
int main() { cout << fetch_value(4) << '\n'; }
