#include <iostream>
#include <new>
#include <string>
using namespace std;
typedef std::string str;
typedef long long ll;
struct Item { ~Item() { cout << "gone\n"; } };
using Slot = Item;
int main() {
    alignas(str) char raw[sizeof(str)];
    str *s = new (raw) str("abc"); cout << *s << '\n'; s->~str();
    ll *p = new (raw) ll(4); cout << *p << '\n'; p->~ll();
    Slot *q = new (raw) Slot; q->Slot::~Slot();
}
