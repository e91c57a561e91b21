#include <iostream>
#include <typeinfo>
using namespace std;
int Row_Count = 2;
template <int *P> struct Tag {};
void Show_Kind() { struct Local {}; cout << typeid(Local).name() << '\n'; }
int main() { Show_Kind(); cout << typeid(Tag<&Row_Count>).name() << ' ' << Row_Count << '\n'; }
