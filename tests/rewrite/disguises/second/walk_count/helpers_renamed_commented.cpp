/*
 * Counting routes of a fixed length
 */
#include <cstring>
#include <iostream>
using namespace std;

#define RANGE(it, lo, hi) for (int it = lo; it < hi; it++)
typedef long long i64;

const i64 PRIME = 998244353;
int towns;
i64 adj[32][32], ways[32][32], scratch[32][32];

/* one entry of a product */
i64 entry(i64 lhs[32][32], i64 rhs[32][32], int row, int col)
{
  i64 acc = 0;
  RANGE(mid, 0, towns)
  {
    acc = (acc + lhs[row][mid] * rhs[mid][col]) % PRIME;
  }
  return acc;
}

void multiplyInto(i64 lhs[32][32], i64 rhs[32][32])
{
  RANGE(row, 0, towns)
  {
    RANGE(col, 0, towns)
    {
      scratch[row][col] = entry(lhs, rhs, row, col);
    }
  }
  memcpy(lhs, scratch, sizeof(scratch));
}

/* binary exponentiation */
void power(i64 steps)
{
  RANGE(row, 0, towns) { ways[row][row] = 1; }
  while (steps > 0)
  {
    if (steps & 1) { multiplyInto(ways, adj); }
    multiplyInto(adj, adj);
    steps >>= 1;
  }
}

int main()
{
  int roads;
  i64 steps;
  cin >> towns >> roads >> steps;
  while (roads--)
  {
    int src, dst;
    cin >> src >> dst;
    adj[src - 1][dst - 1]++;
  }
  power(steps);
  i64 loops = 0, rest = 0;
  RANGE(row, 0, towns)
  {
    RANGE(col, 0, towns)
    {
      if (row == col) { loops += ways[row][col]; }
      else { rest += ways[row][col]; }
    }
  }
  cout << loops % PRIME << ' ' << rest % PRIME << '\n';
  return 0;
}
