#include <cstdio>
#include <string>
#include <map>
#include <iostream>

bool withdraw(const std::string& account, long long amount);

// Balances are kept in whole cents.
std::map<std::string, long long> balances;

int main()
{
    int failures = 0, operationCount;
    long long amount;
    char code;
    std::cin >> operationCount;
    while (operationCount > 0)
    {
        operationCount--;
        std::string account;
        std::cin >> code >> account >> amount;
        switch (code)
        {
        case 'I':
        {
            long long interest = balances[account] * amount / 100;
            balances[account] += interest;
            break;
        }
        case 'T':
        {
            std::string target;
            std::cin >> target;
            bool done = withdraw(account, amount);
            if (done) balances[target] += amount;
            else failures++;
            break;
        }
        case 'W':
        {
            bool done = withdraw(account, amount);
            if (!done) failures++;
            break;
        }
        case 'D':
            balances[account] += amount;
            break;
        default:
            printf("Unknown operation %c\n", code);
        }
    }
    for (const auto& entry : balances)
    {
        printf("%s: %lld\n", entry.first.c_str(), entry.second);
    }
    printf("Failed: %d\n", failures);
    return 0;
}

bool withdraw(const std::string& account, long long amount)
{
    if (amount <= 0 || balances[account] < amount)
    {
        return false;
    }
    balances[account] -= amount;
    return true;
}
