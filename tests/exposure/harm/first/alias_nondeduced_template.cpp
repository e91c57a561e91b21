#include <iostream>
using namespace std;
template <class T> struct Same { typedef T type; };
template <class T> using exact = typename Same<T>::type;
template <class...> using always = void;
template <class T> T bigger(T a, exact<T> b) { return a < b ? b : a; }
template <class T, class = void> struct Sized { static const int v = 0; };
template <class T> struct Sized<T, always<decltype(T().size())>> { static const int v = 1; };
int main() { cout << bigger(1, 2.75) << Sized<int>::v << Sized<string>::v << '\n'; }
