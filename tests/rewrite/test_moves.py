"""Each move against the example in its own file, and random sequences of moves."""

import pytest

from benchmarks.moves import UNDONE_BY, play_file
from np_cli.output.move_reference import reference_page
from np_core.attacks.modes import Mode
from np_core.cpp.printer import print_tree
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.move import Family
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.program import Program
from tests.support import EXAMPLES, ROOT, parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"
TEMPLATE = Template(
    locals=("total",),
    functions=("work",),
    includes=("set",),
    typedefs=("vector < int > vi",),
    constants=("int MOD = 1e9 + 7",),
)
EACH_MOVE = pytest.mark.parametrize("move", Mode.WIDE.moves, ids=lambda move: move.id)


def tree_of(code, move):
    """An example of a move that changes the preamble has its own."""
    result = parsed(code if code.startswith("#") else PRELUDE + code)
    assert result.problem is None
    return result.tree


def played(move, code, seeds=range(120)):
    program = Program(tree_of(code, move))
    return {print_tree(tree) for seed in seeds if (tree := move.apply(program, seed, TEMPLATE))}


@EACH_MOVE
def test_example(move):
    assert print_tree(tree_of(move.example.after, move)) in played(move, move.example.before)


@EACH_MOVE
def test_strict_undoes_it_and_standard_those_of_its_own_family(move):
    before, after = (tree_of(code, move) for code in (move.example.before, move.example.after))
    undone = {form for form in Form if print_tree(tree_in(form, before)) == print_tree(tree_in(form, after))}
    assert Form.STRICT in undone
    assert Form.STANDARD in undone or move.family is not Family.STANDARD


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (
            "for-to-while",
            "void f(int n) { for (int i = 0; i < n; i++) { { int i = 1; continue; } } }",
        ),
        ("split-if", "int f(int a, int b) { if (a || b) { static int n; return ++n; } return 0; }"),
        ("if-to-switch", "void f(int n) { while (rand()) if (n == 1) break; }"),
        ("switch-to-if", "void f(int &n) { switch (n) { case 1: n++; case 2: n++; } }"),
        ("de-morgan", "bool f(double a, double b) { return a < b; }"),
        ("mirror-comparison", "bool f() { return getchar() < getchar(); }"),
        ("number-as-arithmetic", "void f() { cin.tie(0); }"),
        ("number-as-hex", "long f() { return 2147483648; }"),
        ("reorder-statements", "void f(int &a, int &b) { a++; b *= 2; }"),
        ("reorder-statements", "void f(int n) { cin >> n; cout << 1; }"),
        ("reorder-statements", "void f(int n) { if (n) return; cout << 1; }"),
        ("add-temporary", "void f(int *a, int n) { cin >> n >> a[n + n]; }"),
        ("drop-temporary", "int f(double x) { int n = x * x; return n + n; }"),
        ("hoist-declaration", "int f() { rand(); static int n = 0; return ++n; }"),
        ("extract-lambda", "int f(int n) { while (n) { return 1; } return 0; }"),
        ("do-to-endless", "void f(int n) { do { if (--n) continue; } while (n > 3); }"),
        ("leave-early", "void f(int &n) { while (n) { if (n > 1) n--; n--; } }"),
        ("extract-block", "void f(int n) { while (n--) { break; } }"),
        ("array-to-vector", "int f() { int a[3] = {}; int (&same)[3] = a; return same[0]; }"),
        ("bool-to-int", "int f(int n) { bool b = n; return b + sizeof b; }"),
        ("drop-function", "int g() { return 1; } int main() { auto p = &g; return p(); }"),
        ("drop-globals", 'int x = puts("hi"); int main() {}'),
        ("toggle-sync", 'int main() { printf("a"); cout << "b"; }'),
        ("drop-braces", "void f(int a) { if (a) { int b = a++; } }"),
        ("rename-function", "int exported() { return 1; }"),
    ],
)
def test_move_refuses_what_would_change_behaviour(move, code):
    assert played(MOVES[move], code) == set()


def test_a_guarded_operand_is_not_worked_out_beforehand():
    texts = played(MOVES["add-temporary"], "void f(int *a, bool &b) { b = a && *a + 1; }")
    assert texts and all("a && *a + 1" in text for text in texts)


def test_header_that_a_move_adds_does_not_capture_a_global():
    code = '#include <cstdio>\nusing namespace std;\nint left;\nint main() { printf("%d", left); }'
    (text,) = played(MOVES["printf-to-cout"], code)
    assert "cout << ::left;" in text


def test_random_sequences_parse_and_leave_their_normal_form_as_it_was():
    files = [play_file((path, TEMPLATE, seed)) for seed, path in enumerate(sorted(EXAMPLES.rglob("*.cpp")))]
    assert all(made.moves and not made.analysis.reason for file in files for made in file.disguises.values())
    for mode in UNDONE_BY:
        assert sum(file.is_invariant(mode) for file in files) >= 0.95 * len(files)


def test_reference_page_is_current():
    assert (ROOT / "docs" / "moves.md").read_text() == reference_page(), "run: make docs"
