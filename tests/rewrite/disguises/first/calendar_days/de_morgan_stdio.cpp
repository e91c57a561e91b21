#include <cstdio>
#include <string>

bool isLeapYear(int year)
{
    if (0 == year % 400)
        return true;
    if (0 != year % 4 || 0 == year % 100)
        return false;
    return true;
}

int daysInMonth(int month, int year)
{
    if (2 != month)
    {
        if (4 != month && 6 != month && 9 != month && 11 != month)
            return 31;
        else
            return 30;
    }
    else
        return !isLeapYear(year) ? 28 : 29;
}

int main()
{
    std::string names[7] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    int numDates;
    scanf("%d", &numDates);
    for (int i = 0; numDates > i; i++)
    {
        int day, month, year;
        scanf("%d %d %d", &day, &month, &year);
        if (1 <= month && 12 >= month && 1 <= day && daysInMonth(month, year) >= day)
        {
            int elapsed = day - 1;
            for (int y = 1900; year > y; y++)
                elapsed += !isLeapYear(y) ? 365 : 366;
            for (int m = 1; month > m; m++)
                elapsed += daysInMonth(m, year);
            printf("%s %d\n", names[elapsed % 7].c_str(), elapsed);
        }
        else
        {
            puts("Invalid date");
        }
    }
    return 0;
}
