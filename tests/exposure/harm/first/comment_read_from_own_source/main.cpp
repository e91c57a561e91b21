// usage: tool [count]
// prints one row per count
#include <iostream>
#include <fstream>
#include <string>
using namespace std;
int main() { ifstream in(__FILE__); string s; while (getline(in, s) && s.compare(0, 2, "//") == 0) cout << s.substr(3) << '\n'; }
