#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns true if the two characters form a pair of brackets.
bool isMatchingPair(char firstSymbol, char secondSymbol)
{
    string bothSymbols = string(1, firstSymbol) + secondSymbol;
    return bothSymbols == "()" || bothSymbols == "[]" || bothSymbols == "{}";
}

// Returns YES if every bracket is closed in the right order.
string calculateVerdict(string inputText)
{
    int numberOfSymbols = inputText.length();
    vector<char> unmatchedSymbols;
    for (int index = 0; index < numberOfSymbols; index++)
    {
        if (unmatchedSymbols.size() > 0 && isMatchingPair(unmatchedSymbols.back(), inputText[index]))
        {
            unmatchedSymbols.pop_back();
        }
        else
        {
            unmatchedSymbols.push_back(inputText[index]);
        }
    }
    if (unmatchedSymbols.size() == 0)
    {
        return "YES";
    }
    return "NO";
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
        string finalResult = calculateVerdict(inputText);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
