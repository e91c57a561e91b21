#include <cstdio>

int fewest[10005];
int denom[105];

int minCoins(int kinds, int amount) {
  fewest[0] = 0;
  int cur = 1;
  while (cur <= amount) {
    fewest[cur] = 1000000000;
    int k = 0;
    while (k < kinds) {
      if (denom[k] <= cur && fewest[cur - denom[k]] + 1 < fewest[cur]) {
        fewest[cur] = fewest[cur - denom[k]] + 1;
      }
      k++;
    }
    cur++;
  }
  // the amount cannot be formed
  if (fewest[amount] == 1000000000) {
    return -1;
  }
  return fewest[amount];
}

int main() {
  int tests;
  scanf("%d", &tests);
  int id = 1;
  while (id <= tests) {
    int kinds, amount;
    scanf("%d %d", &kinds, &amount);
    for (int k = 0; k < kinds; k++) {
      scanf("%d", &denom[k]);
    }
    int answer = minCoins(kinds, amount);
    if (answer < 0) {
      printf("Case #%d: IMPOSSIBLE\n", id);
    } else {
      printf("Case #%d: %d\n", id, answer);
    }
    id++;
  }
  return 0;
}
