#include <iostream>
#include <string>
#include <vector>

using namespace std;

const int LARGE_PRIME = 1000000007;

// Reads the grid and returns the number of paths across it.
int calculatePathCount(int numberOfRows, int numberOfColumns)
{
    vector<int> pathCounts(numberOfColumns, 0);
    pathCounts[0] = 1;
    for (int rowNumber = 0; rowNumber < numberOfRows; rowNumber++)
    {
        string inputText;
        cin >> inputText;
        for (int index = 0; index < numberOfColumns; index++)
        {
            // No path may pass through a wall.
            if (inputText[index] == '#')
            {
                pathCounts[index] = 0;
            }
            else if (index > 0)
            {
                pathCounts[index] = (pathCounts[index] + pathCounts[index - 1]) % LARGE_PRIME;
            }
        }
    }
    return pathCounts[numberOfColumns - 1];
}

int main()
{
    int numberOfTestCases;
    cin >> numberOfTestCases;

    // Process each test case in turn.
    for (int testCaseNumber = 1; testCaseNumber <= numberOfTestCases; testCaseNumber++)
    {
        int numberOfRows;
        int numberOfColumns;
        cin >> numberOfRows >> numberOfColumns;
        int finalResult = calculatePathCount(numberOfRows, numberOfColumns);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
