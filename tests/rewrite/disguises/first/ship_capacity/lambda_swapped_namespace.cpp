#include <cstdint>
#include <iostream>
#include <vector>
using namespace std;

using big = int64_t;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int rounds;
    cin >> rounds;
    while (rounds--) {
        int boxes, deadline;
        cin >> boxes >> deadline;
        vector<big> mass(boxes);
        big left = 1, right = 0;
        for (int b = 0; b < boxes; b++) {
            cin >> mass[b];
            right += mass[b];
        }
        auto enough = [&](big limit) {
            int sailings = 1;
            big aboard = 0;
            for (auto item : mass) {
                if (item > limit) {
                    return false;
                }
                if (aboard + item <= limit) {
                    aboard += item;
                } else {
                    sailings += 1;
                    aboard = item;
                }
            }
            return sailings <= deadline;
        };
        while (left < right) {
            big guess = (left + right) / 2;
            if (!enough(guess)) {
                left = guess + 1;
            } else {
                right = guess;
            }
        }
        cout << left << "\n";
    }
    return 0;
}
