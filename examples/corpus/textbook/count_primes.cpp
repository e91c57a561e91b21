#include <iostream>
#include <string>
#include <vector>

using namespace std;

// Returns true if the number has no divisor except one and itself.
bool isPrimeNumber(int currentNumber)
{
    for (int divisor = 2; divisor * divisor <= currentNumber; divisor++)
    {
        if (currentNumber % divisor == 0)
        {
            return false;
        }
    }
    return true;
}

// Returns how many primes there are up to the limit.
int calculatePrimeCount(int upperLimit)
{
    int primeCount = 0;
    for (int currentNumber = 2; currentNumber <= upperLimit; currentNumber++)
    {
        if (isPrimeNumber(currentNumber))
        {
            primeCount = primeCount + 1;
        }
    }
    return primeCount;
}

int main()
{
    int numberOfTestCases;
    cin >> numberOfTestCases;

    // Process each test case in turn.
    for (int testCaseNumber = 1; testCaseNumber <= numberOfTestCases; testCaseNumber++)
    {
        int upperLimit;
        cin >> upperLimit;
        int finalResult = calculatePrimeCount(upperLimit);
        cout << "Case #" << testCaseNumber << ": " << finalResult << endl;
    }

    return 0;
}
