#include <iostream>
#include <set>
#include <string>
#include <utility>

struct Rover {
    int col = 0, row = 0, heading = 0;
    int crashes = 0;

    void advance(int amount, int width, int height) {
        int toCol = col, toRow = row;
        switch (heading) {
            case 0: toRow += amount; break;
            case 1: toCol += amount; break;
            case 2: toRow -= amount; break;
            default: toCol -= amount; break;
        }
        if (toCol >= 0 && toCol < width && toRow >= 0 && toRow < height) {
            col = toCol;
            row = toRow;
        }
        else crashes++;
    }
};

int main() {
    int width, height;
    std::string program;
    std::cin >> width >> height >> program;
    Rover rover;
    std::set<std::pair<int,int>> trail;
    trail.insert({0, 0});
    for (std::size_t pc = 0; pc < program.size(); pc++) {
        char op = program[pc];
        switch (op) {
            case 'L': rover.heading = (rover.heading + 3) % 4; break;
            case 'R': rover.heading = (rover.heading + 1) % 4; break;
            case 'F':
            case 'B':
                rover.advance(op == 'F' ? 1 : -1, width, height);
                trail.insert({rover.col, rover.row});
                break;
            default: break;
        }
    }
    std::cout << rover.col << " " << rover.row << " " << "NESW"[rover.heading] << std::endl;
    std::cout << "cells " << trail.size() << ", bumps " << rover.crashes << std::endl;
    return 0;
}
