#include <iostream>
#include <vector>
using namespace std;
int calls = 0;
int next_id() { return ++calls; }
struct Banner { ~Banner() { cout << "bye\n"; } };
struct Wrap { int id = next_id(); };
static int first_id = next_id();
static Banner banner;
Wrap spare[3];
const bool ready = [] { cout << "ready\n"; return true; }();
int main() { cout << calls << '\n'; }
