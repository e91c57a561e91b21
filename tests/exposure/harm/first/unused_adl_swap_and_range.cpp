#include <iostream>
#include <algorithm>
using namespace std;
struct Card { int v; };
int swaps = 0;
void swap(Card &a, Card &b) { swaps++; int t = a.v; a.v = b.v; b.v = t; }
struct Deck { Card c[4]; };
Card *begin(Deck &d) { return d.c; }
Card *end(Deck &d) { return d.c + 4; }
int main() { Deck d = {{{1}, {2}, {3}, {4}}}; reverse(d.c, d.c + 4); for (Card c : d) cout << c.v; cout << ' ' << swaps << '\n'; }
