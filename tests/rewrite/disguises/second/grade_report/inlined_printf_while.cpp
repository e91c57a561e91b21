#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int numStudents, numPassed = 0, s = 0;
    scanf("%d", &numStudents);
    while (s < numStudents) {
        string id;
        int count, marks[20], i = 0;
        cin >> id;
        scanf("%d", &count);
        while (i < count) {
            scanf("%d", &marks[i]);
            i++;
        }
        // mean of the marks, leaving out the lowest one
        double average;
        int sum = 0, lowest = marks[0];
        i = 0;
        while (i < count) {
            sum = sum + marks[i];
            if (marks[i] < lowest) {
                lowest = marks[i];
            }
            i++;
        }
        if (count > 1) {
            average = (sum - lowest) / (count - 1.0);
        } else {
            average = sum;
        }
        char letter;
        if (average >= 90) {
            letter = 'A';
        } else if (average >= 80) {
            letter = 'B';
        } else if (average >= 60) {
            letter = 'C';
        } else {
            letter = 'F';
        }
        if (letter != 'F') {
            numPassed++;
        }
        printf("%s %.2f %c\n", id.c_str(), average, letter);
        s++;
    }
    printf("Passed: %d of %d\n", numPassed, numStudents);
    return 0;
}
