#include <iostream>
#include <string>

using namespace std;

bool f1(int a)
{
    bool r1 = true;
    bool r0 = false;
    if (a % (20 * 20) == 0)
        return r1;
    if (a % (1 << 2) == 0 && a % 0x64 != 0)
        return r1;
    return r0;
}

int f2(int a, int b)
{
    int r30 = 5 * 6;
    int r31 = 0x1F;
    if (a == 1 + 1)
        return f1(b) ? 30 - 1 : 4 * 7;
    else if (a == 2 * 2 || a == 2 * 3 || a == 3 * 3 || a == 0xB)
        return r30;
    else
        return r31;
}

int main()
{
    int rc = 0;
    string tab[3 + 4] = {"\115on", "\124ue", "\127ed", "\124hu", "\106ri", "\123at", "\123un"};
    int n;
    cin >> n;
    for (int u = 0; u < n; u++)
    {
        int a, b, c;
        cin >> a >> b >> c;
        if (b < 1 || b > 3 * 4 || a < 1 || a > f2(b, c))
        {
            cout << "Invalid\040date" << endl;
        }
        else
        {
            int z = a - 1;
            for (int v = 19 * 100; v < c; v++)
                z += f1(v) ? 0x16E : 0x16D;
            for (int w = 1; w < b; w++)
                z += f2(w, c);
            cout << tab[z % (8 - 1)] << "\x20" << z << endl;
        }
    }
    return rc;
}
