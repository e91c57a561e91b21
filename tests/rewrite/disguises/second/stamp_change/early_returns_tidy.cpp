#include <algorithm>
#include <iostream>

const int kMaxValue = 5005, kUnreachable = 1000000;
int denomination[55], fewest[kMaxValue], last_used[kMaxValue];

// Tries to finish `value` with the stamp at `index`.
void Relax(int value, int index) {
  if (denomination[index] > value) return;
  if (fewest[value - denomination[index]] + 1 >= fewest[value]) return;
  fewest[value] = fewest[value - denomination[index]] + 1;
  last_used[value] = denomination[index];
}

int LargestStamp(int postage) {
  int largest = 0;
  for (int rest = postage; rest > 0; rest -= last_used[rest]) {
    largest = std::max(largest, last_used[rest]);
  }
  return largest;
}

void Answer(int postage) {
  if (fewest[postage] >= kUnreachable) {
    std::cout << "impossible" << std::endl;
    return;
  }
  std::cout << fewest[postage] << " stamps, largest " << LargestStamp(postage)
            << std::endl;
}

int main() {
  int kinds, letters;
  std::cin >> kinds;
  for (int index = 1; index <= kinds; index++) {
    std::cin >> denomination[index];
  }
  for (int value = 1; value < kMaxValue; value++) {
    fewest[value] = kUnreachable;
    for (int index = 1; index <= kinds; index++) {
      Relax(value, index);
    }
  }
  std::cin >> letters;
  for (int letter = 1; letter <= letters; letter++) {
    int postage;
    std::cin >> postage;
    Answer(postage);
  }
  return 0;
}
