"""Each move against the example in its own file."""

import pytest

from np_core.cpp.printer import print_tree
from np_core.forms import Form
from np_core.rewrite.move import Family
from np_core.rewrite.moves import MOVES
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.program import Program
from np_core.rewrite.template import Template
from tests.support import parsed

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
