"""What the items of a tree remember must never show in a result."""

from random import Random

import pytest

from np_core.attacks.modes import Mode
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.rewriter import Rewriter
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import normalize_tree, strict_tree
from np_core.rewrite.queries.program import Program
from tests.support import EXAMPLES, parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"
TEMPLATE = Template(
    locals=("total", "i", "n"),
    functions=("work", "solve"),
    typedefs=("vector < int > vi", "int num", "bool flag"),
    constants=("int MOD = 1e9 + 7",),
)
FILES = sorted((EXAMPLES / "corpus").glob("*/*.cpp"))


def forgetful(node):
    return Node(node.kind, tuple(map(forgetful, node.items)), node.type, node.text, node.symbol, node.span)


def results(tree):
    standard = normalize_tree(tree, remember=True)
    return print_tree(standard.tree), standard.rewritten, standard.refused, print_tree(strict_tree(tree))


@pytest.mark.parametrize("seed", range(4))
def test_variants_of_a_program_have_the_forms_that_they_would_have_alone(seed):
    random = Random(seed)
    trees = [parsed(random.choice(FILES).read_bytes()).tree]
    while len(trees) < 25:
        move, start = random.choice(Mode.WIDE.moves), random.choice(trees[-4:])
        if tree := move.apply(Program(start), random.getrandbits(32), TEMPLATE):
            assert results(tree) == results(forgetful(tree))
            trees.append(tree)


@pytest.mark.parametrize(
    "code",
    [
        "int g() { return 1; } int f() { return g(); } int main() { return f(); }",
        "void f(int) {} void f(long) {} void f(double) {} int main() { f(1); f(2L); f(0.5); }",
        "void f(bool &b, bool c) { b = c; } void g(int n) { bool b; f(b, n); } int main() { g(2); }",
        'void f(char *s, int &n) { sscanf(s, "%d", &n); } int main() { int n; char s[9]; f(s, n); }',
        'void f(double x) { printf("%.1f", x); } void g() { cout << 0.5; } int main() { f(1); g(); }',
        "int i; void f() { for (i = 0; i < 9; i++); } int g() { return i; } int main() { f(); g(); }",
        'ifstream a("a"); ifstream b("b"); int main() { return a.get(); }',
    ],
)
def test_an_item_is_looked_at_again_when_another_goes(code):
    whole = parsed(PRELUDE + code).tree
    for gone in whole.items:
        for tree in (whole, whole.with_items(item for item in whole.items if item is not gone)):
            assert results(tree) == results(forgetful(tree))


def test_only_a_new_item_or_a_new_answer_brings_another_visit():
    seen = []

    def rewrite(site, program):
        seen.append(site.top.node.name)
        return None if program.contains("stop") else {site: [build.token("2")]}

    rewriter = Rewriter(("1",), rewrite)
    tree = parsed("int f() { return 1; } int g() { return 1; } int stop;").tree
    f, g, stop = tree.items
    sweeps = [rewriter.sweep(Program(tree.with_items(items))) for items in ([f], [f, g], [f, stop])]
    assert seen == ["f", "g", "f"]
    assert [sweep.made for sweep in sweeps] == [1, 2, 0]
    assert sweeps[0].tree.child(Kind.FUNCTION) is sweeps[1].tree.child(Kind.FUNCTION)
