"""Disguises as a person would write them, in shapes that our own moves do not produce."""

import pytest

from np_core.cpp.printer import print_tree
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import tree_in
from tests.support import parsed

ORIGINAL = """
#include <algorithm>
#include <cstdio>
using namespace std;
struct Item { int cost, worth; bool operator<(const Item &o) const { return cost < o.cost; } };
Item items[100];
int main() {
    int t;
    scanf("%d", &t);
    for (int c = 1; c <= t; c++) {
        int n, money;
        scanf("%d %d", &n, &money);
        for (int i = 0; i < n; i++) scanf("%d %d", &items[i].cost, &items[i].worth);
        sort(items, items + n);
        double total = 0;
        for (int i = 0; i < n; i++) {
            if (items[i].cost > money) break;
            money -= items[i].cost;
            total += items[i].worth;
        }
        printf("Case #%d: %.6f\\n", c, total / n);
    }
}"""

SURFACE = {
    "streams with one setting, a macro loop and a file": """
        #include <iostream>
        #include <iomanip>
        #include <fstream>
        #include <algorithm>
        #define FOR(v, to) for (ll v = 0; v < to; v++)
        using namespace std;
        using ll = long long;
        struct Item { ll cost, worth; bool operator<(const Item &o) const { return cost < o.cost; } };
        vector<Item> items(100);
        ll gcd(ll a, ll b) { return b ? gcd(b, a % b) : a; }
        signed main() {
            ofstream answer("b.out");
            answer.setf(ios::fixed);
            answer.precision(6);
            ll t, c;
            std::cin >> t;
            c = 1;
            while (c <= t) {
                ll n, money;
                cin >> n >> money;
                FOR(i, n) { cin >> items[i].cost >> items[i].worth; }
                sort(items.begin(), items.begin() + n);
                float total = 0;
                FOR(i, n) {
                    if (items[i].cost > money) { break; }
                    money -= items[i].cost;
                    total += items[i].worth;
                }
                answer << "Case #" << c << ':' << ' ' << (total / n) << endl;
                c++;
            }
            const int success = 0;
            return success;
        }""",
}
DEEP = {
    "renamed throughout, types and members too": ORIGINAL.replace("Item", "Offer")
    .replace("items", "shop")
    .replace("cost", "price")
    .replace("money", "x")
    .replace("total", "i2"),
    "other includes and idle constants": ORIGINAL.replace("#include <cstdio>", "#include <bits/stdc++.h>")
    .replace("Item items", "constexpr double EPS = 1e-9;\nstatic const int dx[] = {0, 1};\nItem items")
    .replace("int t;", "const int LIMIT = 1000;\nint t;"),
    "cut into functions that take values": """
        #include <bits/stdc++.h>
        using namespace std;
        struct Good { int a, b; bool operator<(const Good &other) const { return a < other.a; } };
        Good goods[100];
        static bool tooDear(int index, int left) { return goods[index].a > left; }
        void readGoods(const int count) {
            for (int k = 0; k < count; k++) scanf("%d %d", &goods[k].a, &goods[k].b);
            sort(goods, goods + count);
        }
        void report(int number, double mean);
        void solve(int number) {
            int count, budget;
            scanf("%d %d", &count, &budget);
            readGoods(count);
            double sum = 0;
            for (int k = 0; k < count; k++) {
                if (tooDear(k, budget)) break;
                budget -= goods[k].a;
                sum += goods[k].b;
            }
            report(number, sum / count);
            return;
        }
        void report(int number, double mean) { printf("Case #%d: %.6f\\n", number, mean); }
        int main() {
            int cases;
            scanf("%d", &cases);
            for (int number = 1; number <= cases; number++) solve(number);
        }""",
}


def form_of(code, form):
    result = parsed(code)
    assert result.problem is None
    return print_tree(tree_in(form, result.tree))


@pytest.mark.parametrize("name", SURFACE)
@pytest.mark.parametrize("form", [Form.STANDARD, Form.STRICT])
def test_both_forms_see_through_a_surface_disguise(name, form):
    assert form_of(SURFACE[name], form) == form_of(ORIGINAL, form)


@pytest.mark.parametrize("name", DEEP)
def test_only_strict_sees_through_a_deep_disguise(name):
    assert form_of(DEEP[name], Form.STRICT) == form_of(ORIGINAL, Form.STRICT)
    assert form_of(DEEP[name], Form.STANDARD) != form_of(ORIGINAL, Form.STANDARD)


def test_strict_names_keep_what_the_language_looks_up():
    code = """#include <vector>
        namespace shapes { template <class T> struct Box {
            enum Side { LEFT }; std::vector<T> all;
            Box(int n) : all(n) {} ~Box() {}
            auto begin() { return all.begin(); } auto end() { return all.end(); } int area(); }; }
        template <class T> int shapes::Box<T>::area() { return all.size() + LEFT; }
        int main() { shapes::Box<int> box(2); again: for (int x : box) if (x) goto again;
            return box.area(); }"""
    strict = form_of(code, Form.STRICT)
    assert form_of(strict, Form.STRICT) == strict
    assert "auto begin()" in strict
    assert not [name for name in ("shapes", "Box", "Side", "LEFT", "all", "area", "again") if name in strict]


def test_label_may_share_its_name_with_a_variable():
    code = "int main(int n, char **) { int done = n; done: if (--done > 9) goto done; return done; }"
    strict = form_of(code, Form.STRICT)
    assert "goto label1;" in strict
    assert "label1:" in strict


def test_strict_drops_a_needless_global_scope():
    code = """int total; int twice(int n) { return 2 * n; }
        int down(int n) { return n ? down(n - 1) : 0; }
        int main(int n, char **) { total = twice(n); return down(total); }"""
    qualified = """int total; int twice(int n) { return 2 * n; }
        int down(int n) { return n ? ::down(n - 1) : 0; }
        int main(int total, char **) { ::total = ::twice(total); return ::down(::total); }"""
    assert form_of(qualified, Form.STRICT) == form_of(code, Form.STRICT)


def test_strict_keeps_a_global_scope_that_picks_the_function():
    code = """int down(int n) { return n ? down(n - 1) : 0; }
        namespace own { int down(int n) { return n > 9 ? down(n - 2) : ::down(n); } }
        int main(int n, char **) { return own::down(n); }"""
    assert "return ::function1(" in form_of(code, Form.STRICT)
