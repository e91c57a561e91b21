#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns the length of the longest block of equal letters.
int calculateLongestRun(string inputText)
{
    int numberOfLetters = inputText.length();
    int longestLength = 1;
    int currentLength = 1;
    for (int index = 1; index < numberOfLetters; index++)
    {
        // Either the block goes on or a new one starts here.
        if (inputText[index] == inputText[index - 1])
        {
            currentLength = currentLength + 1;
        }
        else
        {
            currentLength = 1;
        }
        if (currentLength > longestLength)
        {
            longestLength = currentLength;
        }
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
        string inputText;
        cin >> inputText;
        int finalResult = calculateLongestRun(inputText);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
