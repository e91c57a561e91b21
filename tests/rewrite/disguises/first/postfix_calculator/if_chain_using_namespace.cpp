#include <cctype>
#include <iostream>
#include <sstream>
#include <stack>
#include <string>
using namespace std;

static bool calc(const string &s, long long &ans) {
    istringstream ss(s);
    stack<long long> st;
    string w;
    while (ss >> w) {
        if (isdigit(w[0])) { st.push(stoll(w)); continue; }
        if (st.size() < 2) return false;
        long long b = st.top(); st.pop();
        long long a = st.top(); st.pop();
        if (w[0] == '+') st.push(a + b);
        else if (w[0] == '-') st.push(a - b);
        else if (w[0] == '*') st.push(a * b);
        else {
            if (b == 0) return false; // no dividing by zero
            st.push(a / b);
        }
    }
    if (st.size() != 1) return false;
    ans = st.top();
    return true;
}

int main() {
    string s;
    getline(cin, s);
    int T = stoi(s);
    for (int q = 0; q < T; ++q) {
        getline(cin, s);
        long long ans = 0;
        if (calc(s, ans)) cout << "= " << ans << '\n';
        else cout << "error\n";
    }
}
