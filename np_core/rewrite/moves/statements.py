"""Other shapes for a choice, and for the braces and returns around it."""

from functools import partial

from np_core.cpp.tree import LOOPS, Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import opposite
from np_core.rewrite.queries.context import return_type
from np_core.rewrite.queries.effects import has_effects, modifies
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, PRECEDENCE, may_declare, statements_of
from np_core.rewrite.rules.control import braces
from np_core.rewrite.rules.rule import Example

_MAX_COPIED_TOKENS = 2_000
_IF_AND_LOOPS = (Kind.IF, *LOOPS)


def _taken_value(statement: Node) -> Node | None:
    """What a statement returns, or stores in a place that takes no work to find."""
    if statement.kind is Kind.RETURN:
        return statement.value if len(statement.items) == 3 and statement.value.is_expression else None
    store = statement.expression
    return store.right if store and store.is_binary(*ASSIGNMENTS) and not has_effects(store.left) else None


def _taking(statement: Node, value: Node) -> Node:
    if statement.kind is Kind.RETURN:
        return build.return_statement(value)
    store = statement.first
    return build.statement(build.assignment(store.left, value, store.operator))


def _is_one_type(left: Node, right: Node) -> bool:
    return left.type.spelling == right.type.spelling and left.type.category is not Category.UNKNOWN


def _ternary_to_if(site: Site, _: MoveContext) -> Edit | None:
    value = site.with_parentheses()
    statement = value.enclosing(Kind.STATEMENT, Kind.RETURN)
    if not statement or _taken_value(statement.node) is not value.node or statement.around.kind is Kind.HEAD:
        return None
    test, one, other = (operand.bare for operand in site.node.operands)
    are_signed = all(found.type.spelling in ("int", "long", "long long") for found in (one, other))
    if (
        not (_is_one_type(one, other) or are_signed)
        or modifies(test)
        or statement.parent.around.is_expression
    ):
        return None
    return {
        statement: [build.if_statement(test, _taking(statement.node, one), _taking(statement.node, other))]
    }


def _if_to_ternary(site: Site, _: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or has_effects(test):
        return None
    branches = [statements_of(body) for body in (site.node.then, site.node.last)]
    values = [value for found in branches if len(found) == 1 and (value := _taken_value(found[0]))]
    if len(values) != 2 or not _is_one_type(*values) or any(value.kind is Kind.BRACES for value in values):
        return None
    if len({repr(_taking(found[0], test)) for found in branches}) > 1 or not test.type.is_arithmetic:
        return None
    one, other = (build.operand(value, PRECEDENCE["||"]) for value in values)
    items = (build.operand(test, PRECEDENCE["||"]), build.token("?"), one, build.token(":"), other)
    return {site: [_taking(branches[0][0], Node(Kind.CONDITIONAL, items, one.type))]}


def _swap_branches(site: Site, _: MoveContext) -> Edit | None:
    test = site.node.condition
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or not test.type.is_arithmetic:
        return None
    return {site: [build.if_statement(opposite(test), site.node.last, site.node.then)]}


def _split_once(site: Site, _: MoveContext, copies_else: bool = False) -> Edit | None:
    test = site.node.condition
    then = site.node.then
    otherwise = site.node.otherwise
    if test is None or site.node.has("constexpr") or site.node.child(Kind.DIRECTIVE):
        return None
    if not (test := test.bare).is_binary("&&", "||") or test.type.category is not Category.BOOL:
        return None
    if copies_else != bool(otherwise and test.operator == "&&"):
        return None
    if not any(side.type.is_arithmetic for side in test.operands):
        raise Refused("may-be-overloaded")
    copied = then if test.operator == "||" else otherwise
    if copied and (copied.contains("static", "thread_local") or _is_labelled(copied)):
        raise Refused("body-cannot-be-copied")
    if copied and len(copied.tokens()) > _MAX_COPIED_TOKENS:
        raise Refused("body-too-long")
    second = build.if_statement(test.right.bare, then, otherwise)
    rest = (second, otherwise) if test.operator == "&&" else (then, second)
    return {site: [build.if_statement(test.left.bare, *rest)]}


def _is_labelled(body: Node) -> bool:
    labels = Site(body).find(Kind.LABELLED)
    return any(not (label.node.has("case", "default") and label.enclosing(Kind.SWITCH)) for label in labels)


def _join(site: Site, _: MoveContext) -> Edit | None:
    outer = site.node
    inner = statements_of(site.node.last)
    if len(outer.items) != 3 or len(inner) != 1 or inner[0].kind is not Kind.IF or len(inner[0].items) != 3:
        return None
    tests = [
        node.condition for node in (outer, inner[0]) if node.condition and node.condition.type.is_arithmetic
    ]
    if len(tests) != 2:
        return None
    return {site: [build.if_statement(build.binary(tests[0], "&&", tests[1], build.BOOL), inner[0].then)]}


def _leave_early(site: Site, _: MoveContext) -> Edit | None:
    """For an `if` with which a loop's turn, or a function without a value, ends."""
    test = site.node.condition
    owner = site.parent.around
    is_last = site.around.kind is Kind.BLOCK and site.index + 2 == len(site.around.items)
    if test is None or len(site.node.items) != 3 or not is_last or not test.type.is_arithmetic:
        return None
    result = return_type(site)
    if owner.kind not in LOOPS and not (owner.kind is Kind.FUNCTION and result and result.spelling == "void"):
        return None
    leave = build.jump("continue") if owner.kind in LOOPS else build.return_statement()
    rest = statements_of(site.node.then)
    return {
        site: [
            build.if_statement(opposite(test), leave),
            *([site.node.then] if any(map(may_declare, rest)) else rest),
        ]
    }


def _drop_braces(site: Site, _: MoveContext) -> Edit | None:
    statements = site.node.statements
    if site.around.kind not in _IF_AND_LOOPS or len(statements) != 1 or site.around.child(Kind.DIRECTIVE):
        return None
    is_plain = not may_declare(statements[0]) and statements[0].kind not in (Kind.LABELLED, Kind.BLOCK)
    return {site: statements} if is_plain and not braces.may_be_macro(statements[0]) else None


def _add_return(context: MoveContext) -> Node | None:
    main = context.program.main
    if main is None or any(statement.kind is Kind.RETURN for statement in main.node.body.statements[-1:]):
        return None
    closing = main.body.last
    return edited(context.program.tree, {closing: [build.return_statement(build.literal("0")), closing.node]})


def _add_braces(site: Site, context: MoveContext) -> Edit | None:
    bodies = [
        item for item in site.items if not item.node.text and item.node.kind not in (Kind.HEAD, Kind.BLOCK)
    ]
    if not bodies or site.node.child(Kind.DIRECTIVE):
        return None
    body = context.random.choice(bodies)
    if braces.may_be_macro(body.node):
        raise Refused("may-be-a-macro")
    return {body: [build.block([body.node])]}


MOVES = (
    Move(
        "split-if-else",
        "Split a condition at its &&, and copy the else",
        at_one_site([Kind.IF], partial(_split_once, copies_else=True)),
        Example(
            "void f(int a, int &n) { if (a && n) n++; else n = a; }",
            "void f(int a, int &n) { if (a) if (n) n++; else n = a; else n = a; }",
        ),
        Family.WIDE,
    ),
    Move(
        "ternary-to-if",
        "Write an if for a ?:",
        at_one_site([Kind.CONDITIONAL], _ternary_to_if),
        Example("int f(int n) { return n ? 1 : 2; }", "int f(int n) { if (n) return 1; else return 2; }"),
        Family.WIDE,
    ),
    Move(
        "if-to-ternary",
        "Write a ?: for an if",
        at_one_site([Kind.IF], _if_to_ternary),
        Example("void f(int &n) { if (n) n = 1; else { n = 2; } }", "void f(int &n) { n = n ? 1 : 2; }"),
        Family.WIDE,
    ),
    Move(
        "swap-branches",
        "Negate a condition and swap its branches",
        at_one_site([Kind.IF], _swap_branches),
        Example(
            "void f(int &n) { if (n < 1) n++; else n--; }", "void f(int &n) { if (n >= 1) n--; else n++; }"
        ),
        Family.WIDE,
    ),
    Move(
        "join-if",
        "Join two nested conditions with &&",
        at_one_site([Kind.IF], _join),
        Example(
            "void f(int a, int &n) { if (a) { if (n) n++; } }", "void f(int a, int &n) { if (a && n) n++; }"
        ),
        Family.WIDE,
    ),
    Move(
        "leave-early",
        "Write continue or return for an if at the end",
        at_one_site([Kind.IF], _leave_early),
        Example("void f(int &n) { if (n < 9) n++; }", "void f(int &n) { if (n >= 9) return; n++; }"),
        Family.WIDE,
    ),
)
CONDITION_MOVES = (
    Move(
        "split-if",
        "Split a condition at its && or ||",
        at_one_site([Kind.IF], _split_once),
        Example(
            "void f(int a, int &n) { if (a && n && a < n) n++; }",
            "void f(int a, int &n) { if (a && n) if (a < n) n++; }",
        ),
    ),
)
BRACE_MOVES = (
    Move(
        "add-braces",
        "Put braces around a single statement",
        at_one_site([Kind.IF, *LOOPS], _add_braces),
        Example("void f(int &n) { if (n) n++; }", "void f(int &n) { if (n) { n++; } }"),
    ),
    Move(
        "drop-braces",
        "Take the braces from a single statement",
        at_one_site([Kind.BLOCK], _drop_braces),
        Example("void f(int &n) { if (n) { n++; } }", "void f(int &n) { if (n) n++; }"),
    ),
)
RETURN_MOVES = (
    Move(
        "add-return",
        "End main with return 0",
        _add_return,
        Example("int main() {}", "int main() { return 0; }"),
    ),
)
