#include <iostream>
#include <source_location>
using namespace std;
struct Where { source_location at; Where(source_location l = source_location::current()) : at(l) {} };
int main() {       Where a{};


  Where   b{}; cout << b.at.line() - a.at.line() << ' ' << b.at.column() << '\n'; }
