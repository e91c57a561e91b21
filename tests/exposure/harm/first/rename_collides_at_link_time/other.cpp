int t = 1, n = 2, T = 3, tcas = 4, tests = 5;
void solve() { t++; }
void solveCase() { n++; }
void solve_case() { T++; }
int other() { solve(); solveCase(); solve_case(); return t + n + T + tcas + tests; }
