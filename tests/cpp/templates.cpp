// Clang 19 resolves more in a template than Clang 18, and libc++ lacks GCC's trees.
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
using namespace __gnu_pbds;

template <class T> class Stack {
    struct Link {
        T value;
        std::unique_ptr<Link> next;
    };
    std::unique_ptr<Link> top;
    int size = 0;

public:
    bool ends_at(const std::unique_ptr<Link> &link) const { return link == top || top->next == link; }
    int grow(T value) {
        std::vector<T> copies(2, value);
        this->size += copies.size();
        return size;
    }
};

int main() {
    tree<int, null_type, std::less<int>, rb_tree_tag, tree_order_statistics_node_update> ranks;
    ranks.insert(4);
    std::vector<bool> seen(3);
    seen[1] = ranks.order_of_key(5) > 0;
    std::cout << Stack<int>().grow(1) << seen[1] << std::endl;
}
