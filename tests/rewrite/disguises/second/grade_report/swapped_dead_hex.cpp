#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

// mean of the marks, leaving out the lowest one
double getAverage(int marks[], int count) {
    int sum = 0;
    int lowest = marks[0];
    int highest = marks[0];
    for (int i = 0; i < count; i++) {
        sum = sum + marks[i];
        if (marks[i] > highest) {
            highest = marks[i];
        }
        if (marks[i] < lowest) {
            lowest = marks[i];
        }
    }
    if (count <= 1) {
        return sum;
    } else {
        return (sum - lowest) / (count - 1.0);
    }
}

char getLetter(double average) {
    if (!(average >= 0x5A)) {
        if (!(average >= 8 * 10)) {
            if (average >= 100 - 40) {
                return '\x43';
            }
        } else {
            return '\x42';
        }
    } else {
        return '\x41';
    }
    return '\x46';
}

int main() {
    int numStudents;
    int numPassed = 0;
    double classTotal = 0;
    const bool curve = false;
    cin >> numStudents;
    cout << fixed << setprecision(0x2);
    for (int s = 0; s < numStudents; s++) {
        string id;
        int count;
        int marks[4 * 5];
        cin >> id >> count;
        for (int i = 0; i < count; i++) {
            cin >> marks[i];
        }
        double average = getAverage(marks, count);
        classTotal += average;
        if (curve && average < 95) {
            average += 5;
        }
        char letter = getLetter(average);
        if (letter != '\x46') {
            numPassed++;
        }
        cout << id << " " << average << " " << letter << endl;
    }
    cout << "\120assed: " << numPassed << " o\146 " << numStudents << endl;
    return 0;
}
