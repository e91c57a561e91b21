#include <iostream>
using namespace std;
int Row_Count;
extern const int Max_Rows = 12;
int Cell_Value(int zz) { return zz * Row_Count; }
void report();
int main() { cin >> Row_Count; cout << Cell_Value(Max_Rows) << '\n'; report(); }
