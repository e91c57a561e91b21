#include <iostream>
#include <string.h>

char s[512], t[512];
int d[512][512];

int main(void) {
    int i, j, ls, lt;
    while (std::cin >> s >> t) {
        ls = strlen(s);
        lt = strlen(t);
        // borders of the table
        for (i = 0; i <= ls; i++) { d[i][0] = i; }
        for (j = 0; j <= lt; j++) { d[0][j] = j; }
        for (i = 1; i <= ls; i++) {
            for (j = 1; j <= lt; j++) {
                int del = d[i - 1][j] + 1;
                int ins = d[i][j - 1] + 1;
                int rep = d[i - 1][j - 1] + (s[i - 1] == t[j - 1] ? 0 : 1);
                int m = del;
                if (ins < m) { m = ins; }
                if (rep < m) { m = rep; }
                d[i][j] = m;
            }
        }
        int answer = d[ls][lt];
        switch (answer) {
            case 0: std::cout << "same" << std::endl; break;
            case 1: std::cout << "one edit" << std::endl; break;
            default: std::cout << answer << " edits" << std::endl;
        }
    }
    return 0;
}
