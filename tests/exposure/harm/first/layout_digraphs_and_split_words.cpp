#include <iostream>
#include <vector>
using namespace std;
%:define SCALE 4
typedef vector<int> row;
struct Cell { int v; };
int main() <%
    int n; cin >> n;
    vector<row> g(n, row(2)); vector<vector<int> > h(1); vector< ::Cell> c(2);
    int a<:2:> = <%1, 2%>;
    int tot\
al = a<:1:> * SCALE;
    cout << total + g.size() + h.size() + c.size() << " ab\
   cd" << '\n';
%>
