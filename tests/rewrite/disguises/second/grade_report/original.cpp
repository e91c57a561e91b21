#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

// mean of the marks, leaving out the lowest one
double getAverage(int marks[], int count) {
    int sum = 0;
    int lowest = marks[0];
    for (int i = 0; i < count; i++) {
        sum = sum + marks[i];
        if (marks[i] < lowest) {
            lowest = marks[i];
        }
    }
    if (count > 1) {
        return (sum - lowest) / (count - 1.0);
    } else {
        return sum;
    }
}

char getLetter(double average) {
    if (average >= 90) {
        return 'A';
    } else if (average >= 80) {
        return 'B';
    } else if (average >= 60) {
        return 'C';
    }
    return 'F';
}

int main() {
    int numStudents;
    int numPassed = 0;
    cin >> numStudents;
    cout << fixed << setprecision(2);
    for (int s = 0; s < numStudents; s++) {
        string id;
        int count;
        int marks[20];
        cin >> id >> count;
        for (int i = 0; i < count; i++) {
            cin >> marks[i];
        }
        double average = getAverage(marks, count);
        char letter = getLetter(average);
        if (letter != 'F') {
            numPassed++;
        }
        cout << id << " " << average << " " << letter << endl;
    }
    cout << "Passed: " << numPassed << " of " << numStudents << endl;
    return 0;
}
