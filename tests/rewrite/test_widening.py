"""A wider integer must pick the same overloads, and leave byte fills their meaning."""

import subprocess

from np_core.cpp.printer import print_tree
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.program import Program
from tests.support import parsed

PROGRAM = """
#include <cstdio>
#include <cstring>
#include <utility>
void show(int) { puts("int"); }
void show(long long) { puts("long long"); }
struct Tag {
    Tag(int) { puts("of int"); }
    Tag(long long) { puts("of long long"); }
    Tag &operator<<(int) { puts("<< int"); return *this; }
    Tag &operator<<(long long) { puts("<< long long"); return *this; }
};
Tag made() { int returned = getchar(); return returned; }
void take(Tag) {}
void lower(int &value) { value--; }
int distances[4];
int main() {
    int n = getchar(); short small = n; long long large = n;
    show(n); show(n + 1); show(small); show(large); show(n + large);
    int built = getchar(); Tag one(built);
    int converted = getchar(); Tag two = converted;
    int shifted = getchar(); one << shifted;
    int passed = getchar(); take(passed);
    made();
    memset(distances, 0x3f, sizeof distances);
    int other = 5; std::swap(distances[0], other); lower(distances[1]);
    int counted[4] = {1, 1, 1, 1}; memset(counted, 0, 16);
    int cleared[4]; memset((cleared), (0), sizeof(cleared));
    printf("%d %d %d\\n", distances[2] == 0x3f3f3f3f, other == 0x3f3f3f3f, counted[3]);
}
"""


def printed(text, folder):
    subprocess.run(["g++", "-w", "-xc++", "-", "-o", folder / "program"], input=text, text=True, check=True)
    return subprocess.run([folder / "program"], input="abcdef", capture_output=True, text=True).stdout


def test_the_standard_form(tmp_path):
    assert printed(print_tree(tree_in(Form.STANDARD, parsed(PROGRAM).tree)), tmp_path) == printed(
        PROGRAM, tmp_path
    )


def test_the_strict_form(tmp_path):
    """It takes an implicit conversion whose result is unused for dead code, so there are none here."""
    code = PROGRAM.replace("Tag two = converted;", "").replace("take(passed);", "").replace("    made();", "")
    assert printed(print_tree(tree_in(Form.STRICT, parsed(code).tree)), tmp_path) == printed(code, tmp_path)


def test_the_move_wherever_it_plays(tmp_path):
    tree = parsed(PROGRAM.replace("int main() {", "int main() { int spare = 1; spare++;")).tree
    while wider := MOVES["widen-integer"].apply(Program(tree), 0, Template()):
        tree = wider
    assert "long long spare" in print_tree(tree)
    assert printed(print_tree(tree), tmp_path) == printed(PROGRAM, tmp_path)


def test_a_fill_that_means_the_same_in_any_width_does_not_stop_it():
    assert "vector<long long> cleared" in print_tree(tree_in(Form.STANDARD, parsed(PROGRAM).tree))
