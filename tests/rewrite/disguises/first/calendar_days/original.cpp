#include <iostream>
#include <string>

using namespace std;

bool isLeapYear(int year)
{
    if (year % 400 == 0)
        return true;
    if (year % 4 == 0 && year % 100 != 0)
        return true;
    return false;
}

int daysInMonth(int month, int year)
{
    if (month == 2)
        return isLeapYear(year) ? 29 : 28;
    else if (month == 4 || month == 6 || month == 9 || month == 11)
        return 30;
    else
        return 31;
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
        if (month < 1 || month > 12 || day < 1 || day > daysInMonth(month, year))
        {
            cout << "Invalid date" << endl;
        }
        else
        {
            int elapsed = day - 1;
            for (int y = 1900; y < year; y++)
                elapsed += isLeapYear(y) ? 366 : 365;
            for (int m = 1; m < month; m++)
                elapsed += daysInMonth(m, year);
            cout << names[elapsed % 7] << " " << elapsed << endl;
        }
    }
    return 0;
}
