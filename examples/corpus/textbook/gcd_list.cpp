#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns the greatest common divisor, using Euclid's algorithm.
int calculateCommonDivisor(int firstNumber, int secondNumber)
{
    if (secondNumber == 0)
    {
        return firstNumber;
    }
    return calculateCommonDivisor(secondNumber, firstNumber % secondNumber);
}

// Reads a list of numbers and returns the divisor they all share.
int calculateListDivisor(int numberOfElements)
{
    int currentDivisor = 0;
    for (int index = 0; index < numberOfElements; index++)
    {
        int currentNumber;
        cin >> currentNumber;
        currentDivisor = calculateCommonDivisor(currentDivisor, currentNumber);
    }
    return currentDivisor;
}

int main()
{
    int numberOfTestCases;
    cin >> numberOfTestCases;

    // Process each test case in turn.
    for (int testCaseNumber = 1; testCaseNumber <= numberOfTestCases; testCaseNumber++)
    {
        int numberOfElements;
        cin >> numberOfElements;
        int finalResult = calculateListDivisor(numberOfElements);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
