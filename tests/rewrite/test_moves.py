"""Each move against the example in its own file, and random sequences of moves."""

import pytest

from benchmarks.moves import UNDONE_BY, play_file
from np_cli.output.move_reference import reference_page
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
EACH_MOVE = pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)


def tree_of(code, move):
    """An example of a move that changes the preamble has its own."""
    result = parsed(code if code.startswith("#") else PRELUDE + code)
    assert result.problem is None
    return result.tree


def played(move, code, seeds=range(40)):
    program = Program(tree_of(code, move))
    return {print_tree(tree) for seed in seeds if (tree := move.apply(program, seed, TEMPLATE))}


@EACH_MOVE
def test_example(move):
    assert print_tree(tree_of(move.example.after, move)) in played(move, move.example.before)


@EACH_MOVE
def test_its_family_names_the_form_that_undoes_it(move):
    before, after = (tree_of(code, move) for code in (move.example.before, move.example.after))
    undone = {form for form in Form if print_tree(tree_in(form, before)) == print_tree(tree_in(form, after))}
    assert (Form.STRICT in undone) == (move.family is not Family.UNDEFENDED)
    assert Form.STANDARD in undone or move.family is not Family.STANDARD


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (
            "for-to-while",
            "void f(int n) { for (int i = 0; i < n; i++) { { int i = 1; continue; } } }",
        ),
        ("split-if", "int f(int a, int b) { if (a && b) return 1; else return 2; }"),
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
