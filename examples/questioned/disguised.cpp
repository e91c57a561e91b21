#include <bits/stdc++.h>

using namespace std;

const int MX = 1005;
int n;
vector<long long> a(MX), dp(MX);

// Reads a list and prints the length of its longest increasing subsequence.
void solve()
{
    cin >> n;
    int i = 1;
    while (i < n + 1)
    {
        cin >> a[i];
        i++;
    }
    long long ans = 0;
    i = 1;
    while (i < n + 1)
    {
        dp[i] = 1;
        int j = 1;
        while (j < i)
        {
            // Only a smaller number may come before this one.
            if (a[j] < a[i])
            {
                dp[i] = max(dp[i], dp[j] + 1);
            }
            j++;
        }
        ans = max(ans, dp[i]);
        i++;
    }
    cout << ans << endl;
}

int main()
{
    int T;
    cin >> T;

    // Process each test case in turn.
    int tc = 1;
    while (tc < T + 1)
    {
        cout << "Case #" << tc << ": ";
        solve();
        tc++;
    }
}
