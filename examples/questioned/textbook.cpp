#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns the larger of the two numbers.
int chooseLargerNumber(int firstNumber, int secondNumber)
{
    if (firstNumber > secondNumber)
    {
        return firstNumber;
    }
    return secondNumber;
}

// Reads a list and returns the length of its longest increasing subsequence.
int calculateLongestSequence(int numberOfElements)
{
    vector<int> numberList(numberOfElements, 0);
    vector<int> sequenceLengths(numberOfElements, 1);
    int longestLength = 0;
    for (int index = 0; index < numberOfElements; index++)
    {
        cin >> numberList[index];
        for (int earlierIndex = 0; earlierIndex < index; earlierIndex++)
        {
            // A sequence can only be continued with a larger number.
            if (numberList[earlierIndex] < numberList[index])
            {
                int currentLength = sequenceLengths[earlierIndex] + 1;
                sequenceLengths[index] = chooseLargerNumber(sequenceLengths[index], currentLength);
            }
        }
        longestLength = chooseLargerNumber(longestLength, sequenceLengths[index]);
    }
    return longestLength;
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
        int finalResult = calculateLongestSequence(numberOfElements);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
