#include <vector>
#include <cstdio>
#include <map>
using namespace std;
// Given an array, return the indices of two numbers that add up to the target.
//leetcode submit region begin(Prohibit modification and deletion)
typedef vector<int> vi;
class Solution {
public:
    vi twoSum(vi& a, int t) {
        map<int,int> seen; // what we have met so far
        for (int i=0;i<(int)a.size();i++) { if (seen.count(t-a[i])) return {seen[t-a[i]],i}; seen[a[i]]=i; }
        return {};
    }
};
//leetcode submit region end(Prohibit modification and deletion)
int main(){ puts("scratch"); }
