#include <iostream>
using namespace std;
int Tcas;
int other();
void Solve_Case() { cout << other() << '\n'; }
int main() { cin >> Tcas; while (Tcas--) Solve_Case(); }
