"""The named parts of a tree, and the questions about usage and effects that rules share."""

import pytest

from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Kind
from np_core.rewrite.queries import effects
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import symbol_of
from np_core.rewrite.queries.usage import Usage, declarators_of
from tests.support import parsed

PRELUDE = "#include <bits/stdc++.h>\nusing namespace std;\n"


def program_of(code):
    result = parsed(PRELUDE + code)
    assert result.problem is None
    return Program(result.tree)


def first_declarator(name, program):
    return next(site for site in program.find(Kind.DECLARATOR) if site.node.name == name)


def usage_of(name, code):
    program = program_of(code)
    return Usage(first_declarator(name, program), program)


def around(sites):
    return [print_tree(site.around) for site in sites]


def test_parts_have_names_on_nodes_and_sites_alike():
    program = program_of("void f(int *a) { for (int i = 0; i < 9; i++) if (!a[i]) f(a + 1); else return; }")
    (site,) = program.find(Kind.FOR)
    loop, branch = site.node, site.node.body
    call = branch.then.expression
    parts = [
        loop.head.start.specifiers,
        *loop.head.start.declarators[0].initial_value,
        loop.head.test.expression.right,
        *loop.head.step,
        branch.condition.operand.subscript,
        call.callee,
        call.arguments[0].left,
        branch.otherwise,
    ]
    assert list(map(print_tree, parts)) == ["int", "0", "9", "i++", "i", "f", "a", "return;"]
    assert site.head.start.node is loop.head.start
    assert site.head.start.parent.parent is site


def test_usage_tells_writes_from_other_uses():
    usage = usage_of("n", "void g(int &); int f() { int n; n = 1; n += 2; cin >> n; g(n); return n * 3; }")
    assert around(usage.writes) == ["n = 1", "n += 2", "cin >> n", "g(n)"]
    assert around(usage.uses) == [*around(usage.writes), "n * 3"]
    assert list(map(print_tree, usage.assigned_values)) == ["1", "2"]
    assert not usage.is_address_taken


def test_address_that_is_taken_may_be_written_through():
    usage = usage_of("n", 'void f() { int n; scanf("%d", &n); printf("%d", n); }')
    assert usage.is_address_taken
    assert around(usage.writes) == ["&n"]


def test_usage_leaves_out_namesakes():
    code = "int n; struct S { int n; }; void f(S s) { s.n++; { int n = 1; n--; } n = 2; }"
    assert around(usage_of("n", code).uses) == ["n = 2"]


def test_capture_is_a_use():
    usage = usage_of("n", "int f() { int n = 1; return [n] { return n; }(); }")
    assert [use.node.text or use.node.name for use in usage.uses] == ["n", "n"]


def test_symbol_leads_to_each_of_its_declarators():
    program = program_of("extern int n; int n = 1; void f() { int n; }")
    found = declarators_of(symbol_of(first_declarator("n", program).node), program)
    assert around(found) == ["extern int n;", "int n = 1;"]


@pytest.mark.parametrize(
    ("expression", "modifies", "calls", "is_pure", "only_reads"),
    [
        ("n + 1", False, False, True, True),
        ("n++", True, False, False, False),
        ("new int", True, False, False, False),
        ("sqrt(0.5 * n)", False, True, True, True),
        ('printf("%d", n)', False, True, False, True),
        ('scanf("%d", &n)', False, True, False, False),
        ("own()", False, True, False, False),
    ],
)
def test_effects_of_an_expression(expression, modifies, calls, is_pure, only_reads):
    body = program_of(f"int own(); void f(int n) {{ {expression}; }}").tree.last.body
    node = body.inner.expression
    assert effects.modifies(node) == modifies
    assert effects.modifies_or_calls(node) == effects.has_effects(node) == (modifies or calls)
    assert (effects.is_pure(node), effects.only_reads(body)) == (is_pure, only_reads)


def test_stream_operation_has_effects_without_a_call():
    node = program_of("void f(int n) { cin >> n; }").tree.last.body.inner.expression
    assert effects.has_effects(node)
    assert not effects.modifies_or_calls(node)


@pytest.mark.parametrize(
    ("declaration", "is_plain", "can_be_reordered"),
    [
        ("int x[3];", True, True),
        ("int x = rand();", True, False),
        ("vector<int> x;", True, True),
        ("struct P { int a; }; P x;", True, False),
        ("struct P { P() {} }; P x;", False, False),
        ("ofstream x;", False, False),
    ],
)
def test_effects_of_making_a_variable(declaration, is_plain, can_be_reordered):
    program = program_of(declaration)
    declarator = first_declarator("x", program)
    assert effects.is_plain_data(symbol_of(declarator.node).type, program) == is_plain
    assert effects.can_be_reordered(declarator.around) == can_be_reordered
