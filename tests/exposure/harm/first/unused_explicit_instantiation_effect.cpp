#include <iostream>
using namespace std;
int kinds = 0;
template <class T> struct Reg { static int id; };
template <class T> int Reg<T>::id = ++kinds;
template struct Reg<char>;
int never_called() { return Reg<double>::id; }
struct Spare { int get() { return Reg<long>::id; } };
int main() { cout << kinds << '\n'; }
