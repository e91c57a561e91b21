// What np-cli doctor parses: the parts of the library that most programs lean on.
#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdio>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

struct Item {
    std::string name;
    double weight;
};

int main() {
    std::vector<Item> items;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream fields(line);
        Item item;
        if (fields >> item.name >> item.weight) items.push_back(item);
    }
    std::sort(items.begin(), items.end(), [](const Item &a, const Item &b) { return a.weight < b.weight; });

    std::map<std::string, std::vector<double>> weights;
    std::unordered_map<char, int> letters;
    for (const Item &item : items) {
        weights[item.name].push_back(item.weight);
        for (char letter : item.name) ++letters[letter];
    }
    std::priority_queue<std::pair<double, std::string>> heaviest;
    for (const auto &entry : weights) {
        heaviest.emplace(std::accumulate(entry.second.begin(), entry.second.end(), 0.0), entry.first);
    }

    std::set<int> seen{1, 2, 3};
    std::vector<int> sizes(seen.begin(), seen.end());
    auto shared = std::make_shared<std::tuple<long, bool>>(
        std::lower_bound(sizes.begin(), sizes.end(), 2) - sizes.begin(), std::bitset<8>(5).any());
    std::function<double(double)> root = [](double value) { return std::sqrt(value); };
    if (!heaviest.empty()) std::cout << std::setprecision(3) << root(heaviest.top().first) << '\n';
    std::printf("%ld %zu\n", std::get<0>(*shared), letters.size());
}
