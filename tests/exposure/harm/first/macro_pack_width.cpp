#include <iostream>
using namespace std;
#define ALIGN 1
#define PACKED_BEGIN _Pragma("pack(push, 2)")
#define PACKED_END _Pragma("pack(pop)")
PACKED_BEGIN
struct Header { char tag; long long size; };
PACKED_END
struct Loose { char tag; long long size; };
int main() { cout << sizeof(Header) + ALIGN << ' ' << sizeof(Loose) << '\n'; }
