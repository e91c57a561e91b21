#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Reads the given amount of numbers into a list.
vector<int> readNumberList(int numberOfElements)
{
    vector<int> numberList;
    for (int index = 0; index < numberOfElements; index++)
    {
        int currentNumber;
        cin >> currentNumber;
        numberList.push_back(currentNumber);
    }
    return numberList;
}

// Returns the largest sum of neighbouring elements.
long long calculateLargestSum(vector<int> numberList, int numberOfElements)
{
    long long largestSum = numberList[0];
    long long currentSum = 0;
    for (int index = 0; index < numberOfElements; index++)
    {
        currentSum = currentSum + numberList[index];
        if (currentSum > largestSum)
        {
            largestSum = currentSum;
        }
        if (currentSum < 0)
        {
            currentSum = 0;
        }
    }
    return largestSum;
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
        long long finalResult = calculateLargestSum(readNumberList(numberOfElements), numberOfElements);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
