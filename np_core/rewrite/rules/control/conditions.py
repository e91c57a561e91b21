"""The rule `split-condition`."""

from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import chain
from np_core.rewrite.rules.rule import Example, Rule

_EXPLANATION = """\
Splits compound conditions: `&&` becomes nested `if`s, and `||` an `else if` with a copy of the body.

An `&&` with an `else` is left alone, as is a body that cannot be copied because it holds a label or a
static variable, or would grow very long.
"""
_MAX_COPIED_TOKENS = 20_000


def _rewrite(site: Site, program: Program) -> Edit | None:
    test = site.node.condition
    if test is None or not (test := test.bare).is_binary("&&", "||"):
        return None
    if site.node.has("constexpr") or site.node.child(Kind.DIRECTIVE):
        raise Refused("compile-time")
    is_overloaded = test.operator in program.fact(_overloaded_operators)
    if test.type.category not in (Category.BOOL, Category.UNKNOWN) or is_overloaded:
        raise Refused("overloaded-operator")
    then = site.node.then
    otherwise = site.node.otherwise
    operands = [operand.bare for operand in chain(test, test.operator)]
    if test.operator == "&&":
        if otherwise:
            raise Refused("has-else")
        for operand in reversed(operands):
            then = build.if_statement(operand, then)
        return {site: [then]}
    if then.contains("static", "thread_local") or _has_entry_point(then):
        raise Refused("body-cannot-be-copied")
    if _size_when_split(then) * _copies(test, otherwise is not None) > _MAX_COPIED_TOKENS:
        raise Refused("body-too-long")
    for operand in reversed(operands[1:]):
        otherwise = build.if_statement(operand, then, otherwise)
    return {site: [build.if_statement(operands[0], then, otherwise)]}


def _overloaded_operators(program: Program) -> set[str]:
    return {found.neighbour(1) for found in program.find("operator")}


def _has_entry_point(body: Node) -> bool:
    labels = Site(body).find(Kind.LABELLED)
    return any(not (label.node.has("case", "default") and label.enclosing(Kind.SWITCH)) for label in labels)


def _size_when_split(node: Node) -> int:
    """Counts the tokens that a statement will have. In a nest of conditions, each doubles those within."""
    return node.fact(_size_of_parts) if node.items else 1


def _size_of_parts(node: Node) -> int:
    if not node.contains("||"):
        return len(node.tokens())
    total = sum(map(_size_when_split, node.items))
    if node.kind is Kind.IF and (test := node.condition) and not node.has("constexpr"):
        total += (_copies(test, node.has("else")) - 1) * _size_when_split(node.then)
    return total


def _copies(test: Node, has_else: bool) -> int:
    """Counts the places where the body will stand once this test is split as far as it can be."""
    test = test.bare
    if test.is_binary("||"):
        return _copies(test.left, has_else=True) + _copies(test.right, has_else)
    if test.is_binary("&&") and not has_else:
        return _copies(test.left, has_else=False) * _copies(test.right, has_else=False)
    return 1


def _weight(node: Node) -> int:
    """Zero without compound conditions. A condition multiplies its body, so a split pays for its copy."""
    if not node.contains("&&", "||"):
        return 0
    total = sum([_weight(item) for item in node.items])
    if node.kind is Kind.IF and (test := node.condition):
        head = next(index for index, item in enumerate(node.items) if item.kind is Kind.HEAD)
        total += (_factor(test) - 1) * (_weight(node.items[head + 1]) + 1)
    return total


def _factor(test: Node) -> int:
    if not (test := test.bare).is_binary("&&", "||"):
        return 1
    left = _factor(test.left)
    right = _factor(test.right)
    return (left * right if test.operator == "&&" else left + right) + 1


RULE = Rule(
    id="split-condition",
    habit="Several tests joined by && or || in one if",
    explanation=_EXPLANATION,
    triggers=(Kind.IF,),
    needs=lambda _: ("&&", "||"),
    rewrite=_rewrite,
    measure=lambda program: _weight(program.tree),
    examples=(
        Example(
            "void f(int a, int &n) { if (a > 0 && a < 9) n++; }",
            "void f(int a, int &n) { if (a > 0) if (a < 9) n++; }",
        ),
        Example(
            "void f(int a, int &n) { if (a < 0 || a > 9) n++; else n--; }",
            "void f(int a, int &n) { if (a < 0) n++; else if (a > 9) n++; else n--; }",
        ),
        Example("void f(int a, int &n) { if (a > 0 && a < 9) n++; else n--; }", refusal="has-else"),
        Example(
            "int f(int a) { if (a < 0 || a > 9) { static int n; return ++n; } return 0; }",
            refusal="body-cannot-be-copied",
        ),
        Example(
            "struct B {}; bool operator&&(B, B); void f(B a, int &n) { if (a && a) n++; }",
            refusal="overloaded-operator",
        ),
        Example(
            "template <int A> void f(int &n) { if constexpr (A > 0 && A < 9) n++; }", refusal="compile-time"
        ),
    ),
)
