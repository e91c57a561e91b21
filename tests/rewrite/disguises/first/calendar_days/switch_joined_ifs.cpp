#include <iostream>
#include <string>

using namespace std;

bool isLeapYear(int year)
{
    if (year % 400 == 0 || (year % 4 == 0 && year % 100 != 0))
        return true;
    return false;
}

int daysInMonth(int month, int year)
{
    switch (month)
    {
    case 2:
        if (isLeapYear(year))
            return 29;
        else
            return 28;
    case 4:
    case 6:
    case 9:
    case 11:
        return 30;
    default:
        return 31;
    }
}

int main()
{
    string names[7] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    int numDates;
    cin >> numDates;
    for (int i = 0; i < numDates; i++)
    {
        int day, month, year;
        cin >> day >> month >> year;
        if (month < 1 || month > 12)
        {
            cout << "Invalid date" << endl;
        }
        else if (day < 1 || day > daysInMonth(month, year))
        {
            cout << "Invalid date" << endl;
        }
        else
        {
            int elapsed = day - 1;
            for (int y = 1900; y < year; y++)
            {
                if (isLeapYear(y))
                    elapsed += 366;
                else
                    elapsed += 365;
            }
            for (int m = 1; m < month; m++)
                elapsed += daysInMonth(m, year);
            cout << names[elapsed % 7] << " " << elapsed << endl;
        }
    }
    return 0;
}
