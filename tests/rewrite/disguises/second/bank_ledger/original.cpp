#include <iostream>
#include <map>
#include <string>

// Balances are kept in whole cents.
std::map<std::string, long long> balances;

bool withdraw(const std::string& account, long long amount)
{
    if (amount <= 0 || balances[account] < amount)
    {
        return false;
    }
    balances[account] -= amount;
    return true;
}

int main()
{
    int operationCount;
    std::cin >> operationCount;
    int failures = 0;
    while (operationCount > 0)
    {
        char code;
        std::string account, target;
        long long amount;
        std::cin >> code >> account >> amount;
        switch (code)
        {
        case 'D':
            balances[account] += amount;
            break;
        case 'W':
            if (!withdraw(account, amount)) failures++;
            break;
        case 'T':
            std::cin >> target;
            if (withdraw(account, amount)) balances[target] += amount;
            else failures++;
            break;
        case 'I':
            balances[account] += balances[account] * amount / 100;
            break;
        default:
            std::cout << "Unknown operation " << code << std::endl;
        }
        operationCount--;
    }
    for (const auto& entry : balances)
    {
        std::cout << entry.first << ": " << entry.second << std::endl;
    }
    std::cout << "Failed: " << failures << std::endl;
    return 0;
}
