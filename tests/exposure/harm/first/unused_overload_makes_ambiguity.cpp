#include <iostream>
#include <type_traits>
using namespace std;
struct Id { int v; };
void put(Id, long) {}
void put(Id, short) {}
template <class T> auto can(T t, int) -> decltype(put(t, 1), 1) { return 1; }
template <class T> int can(T, ...) { return 0; }
int main() { put(Id{1}, 2L); cout << can(Id{2}, 0) << '\n'; }
