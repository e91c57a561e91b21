#include <iostream>
using namespace std;
int Left_Count, Right_Count;
#define BUMP(side) side##_Count += 1
#define SHOW(v) cout << #v " = " << v << '\n'
int main() { cin >> Left_Count >> Right_Count; BUMP(Left); BUMP(Right); int zz = Left_Count + Right_Count; SHOW(zz); SHOW(zz+1); }
