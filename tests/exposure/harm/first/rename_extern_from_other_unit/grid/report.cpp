#include <cstdio>
void report() { extern int Row_Count; extern const int Max_Rows; int Cell_Value(int); printf("%d %d %d\n", Row_Count, Max_Rows, Cell_Value(2)); }
