#include <iostream>
#include <map>
#include <string>
using namespace std;

// Balances are kept in whole cents.
map<string, long long> balances;

bool withdraw(const string& account, long long amount)
{
    if (amount <= 0 || balances[account] < amount)
    {
        return false;
    }
    balances[account] = balances[account] - amount;
    return true;
}

int main()
{
    int operationCount;
    cin >> operationCount;
    int failures = 0;
    for (; operationCount > 0; operationCount -= 1)
    {
        char code;
        string account, target;
        long long amount;
        cin >> code >> account >> amount;
        if (code == 'D')
        {
            balances[account] = balances[account] + amount;
        }
        else if (code == 'W')
        {
            if (!withdraw(account, amount)) failures += 1;
        }
        else if (code == 'T')
        {
            cin >> target;
            if (withdraw(account, amount)) balances[target] = balances[target] + amount;
            else failures = failures + 1;
        }
        else if (code == 'I')
        {
            balances[account] += balances[account] * amount / 100;
        }
        else
        {
            cout << "Unknown operation " << code << endl;
        }
    }
    for (const auto& entry : balances)
    {
        cout << entry.first << ": " << entry.second << endl;
    }
    cout << "Failed: " << failures << endl;
    return 0;
}
