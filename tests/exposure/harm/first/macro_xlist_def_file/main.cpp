#include <iostream>
using namespace std;
#define OP(name, cost) name,
enum Op {
#include "tables/ops.def"
    OP_COUNT
};
#undef OP
#define BASE_COST 5
#define OP(name, cost) cout << #name << '=' << (cost) << '\n';
int main() {
#include "tables/ops.def"
    cout << OP_COUNT << '\n';
}
