#include <iostream>
using namespace std;
#include "gen//table.h"
int main() {
    cout << R"x(// kept )" /* kept too */ \
  trailing   
#define A 1
)x" << "/* a */ \" // b" << '/' << '*' << "\\" /* gone */ << table_size() << '\n';
}
