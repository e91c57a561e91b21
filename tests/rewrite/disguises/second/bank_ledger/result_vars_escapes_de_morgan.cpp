#include <iostream>
#include <map>
#include <string>

// Balances are kept in whole cents.
std::map<std::string, long long> balances;

bool withdraw(const std::string& account, long long amount)
{
    bool refused = false;
    bool accepted = true;
    if (!(0 < amount && amount <= balances[account]))
    {
        return refused;
    }
    balances[account] -= amount;
    return accepted;
}

int main()
{
    int exitCode = 0;
    int operationCount;
    std::cin >> operationCount;
    int failures = 0;
    while (0 < operationCount)
    {
        char code;
        std::string account, target;
        long long amount;
        std::cin >> code >> account >> amount;
        switch (code)
        {
        case 0x44:
            balances[account] += amount;
            break;
        case '\x57':
            if (!withdraw(account, amount)) failures++;
            break;
        case 0x54:
            std::cin >> target;
            if (!withdraw(account, amount)) failures++;
            else balances[target] += amount;
            break;
        case '\111':
            balances[account] += balances[account] * amount / (25 * 4);
            break;
        default:
            std::cout << "\125nknown\040operation\040" << code << std::endl;
        }
        operationCount--;
    }
    for (const auto& entry : balances)
    {
        std::cout << entry.first << "\x3a\x20" << entry.second << std::endl;
    }
    std::cout << "\x46\x61\x69\x6c\x65\x64: " << failures << std::endl;
    return exitCode;
}
