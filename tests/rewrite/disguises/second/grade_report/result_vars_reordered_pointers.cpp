#include <string>
#include <iostream>
#include <iomanip>

double getAverage(int *marks, int count);
char getLetter(double average);

int main() {
    int result = 0;
    int numPassed = 0;
    int numStudents;
    std::cout << std::fixed << std::setprecision(2);
    std::cin >> numStudents;
    for (int s = 0; s < numStudents; s++) {
        int marks[20];
        int count;
        std::string id;
        std::cin >> id >> count;
        for (int i = 0; i < count; i++) {
            std::cin >> *(marks + i);
        }
        double average = getAverage(marks, count);
        char letter = getLetter(average);
        std::cout << id << " " << average << " " << letter << std::endl;
        if (letter != 'F') {
            numPassed++;
        }
    }
    std::cout << "Passed: " << numPassed << " of " << numStudents << std::endl;
    return result;
}

char getLetter(double average) {
    char best = 'A';
    char failing = 'F';
    if (average >= 90) {
        return best;
    } else if (average >= 80) {
        return 'B';
    } else if (average >= 60) {
        return 'C';
    }
    return failing;
}

// mean of the marks, leaving out the lowest one
double getAverage(int *marks, int count) {
    int lowest = *marks;
    int sum = 0;
    for (int i = 0; i < count; i++) {
        if (*(marks + i) < lowest) {
            lowest = *(marks + i);
        }
        sum = sum + *(i + marks);
    }
    if (count > 1) {
        return (sum - lowest) / (count - 1.0);
    } else {
        return sum;
    }
}
