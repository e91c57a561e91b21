#include <cstdio>
#include <cstring>
#include <climits>
#include <cctype>
#include <cstddef>
#include <cfloat>
namespace std {}
using namespace std;
int y1, j0, gamma_sum;
int count, rank, left;
struct queue { int head; };
int main() { scanf("%d", &count); queue q{2}; y1 = count + q.head; rank = strlen("ab"); left = isdigit('1') != 0; j0 = INT_MAX % 7; printf("%d %d %d %d %d\n", y1, rank, left, j0, DBL_DIG); }
