set -e
T=$(mktemp -d); trap 'rm -rf "$T"' EXIT
{ printf '#include <vector>\n#include <map>\n#include <cstdio>\nusing namespace std;\n'
sed -n '/leetcode submit region begin/,/leetcode submit region end/p' two_sum.cpp
echo 'int main(){vector<int> v{2,7,11};auto r=Solution().twoSum(v,13);printf("%d %d\n",r[0],r[1]);}'; } > "$T/s.cpp"
g++ -w "$T/s.cpp" -o "$T/p"; "$T/p"
