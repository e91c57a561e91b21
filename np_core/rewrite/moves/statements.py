"""Other shapes for a choice, and statements that do nothing."""

from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.free_names import free_name
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    PRECEDENCE,
    bare,
    condition,
    expression_of,
    has_effects,
    is_binary,
    is_prefix,
    modifies,
    operator,
    statements_of,
)
from np_core.rewrite.rules.rule import Example

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_EXACT = (Category.INTEGER, Category.CHAR, Category.BOOL)


def _taken_value(statement: Node) -> Node | None:
    """What a statement returns, or stores in a place that takes no work to find."""
    if statement.kind is Kind.RETURN:
        return statement.items[1] if len(statement.items) == 3 and statement.items[1].is_expression else None
    store = expression_of(statement)
    return (
        store.items[2]
        if store and is_binary(store, *ASSIGNMENTS) and not has_effects(store.items[0])
        else None
    )


def _taking(statement: Node, value: Node) -> Node:
    if statement.kind is Kind.RETURN:
        return build.return_statement(value)
    store = statement.items[0]
    return build.statement(build.assignment(store.items[0], value, operator(store)))


def _is_one_type(left: Node, right: Node) -> bool:
    return left.type.spelling == right.type.spelling and left.type.category is not Category.UNKNOWN


def _ternary_to_if(site: Site, _: MoveContext) -> Edit | None:
    value = site.with_parentheses()
    statement = value.enclosing(Kind.STATEMENT, Kind.RETURN)
    if (
        statement is None
        or _taken_value(statement.node) is not value.node
        or statement.parent.node.kind is Kind.HEAD
    ):
        return None
    test, one, other = map(bare, site.node.items[::2])
    are_signed = all(found.type.spelling in ("int", "long", "long long") for found in (one, other))
    if (
        not (_is_one_type(one, other) or are_signed)
        or modifies(test)
        or statement.parent.parent.node.is_expression
    ):
        return None
    return {
        statement: [build.if_statement(test, _taking(statement.node, one), _taking(statement.node, other))]
    }


def _if_to_ternary(site: Site, _: MoveContext) -> Edit | None:
    test = condition(site.node)
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or has_effects(test):
        return None
    branches = [statements_of(body) for body in site.node.items[2::2]]
    values = [value for found in branches if len(found) == 1 and (value := _taken_value(found[0]))]
    if len(values) != 2 or not _is_one_type(*values) or any(value.kind is Kind.BRACES for value in values):
        return None
    if len({repr(_taking(found[0], test)) for found in branches}) > 1 or not test.type.is_arithmetic:
        return None
    one, other = (build.operand(value, PRECEDENCE["||"]) for value in values)
    items = (build.operand(test, PRECEDENCE["||"]), build.token("?"), one, build.token(":"), other)
    return {site: [_taking(branches[0][0], Node(Kind.CONDITIONAL, items, one.type))]}


def _swap_branches(site: Site, _: MoveContext) -> Edit | None:
    test = condition(site.node)
    if test is None or len(site.node.items) != 5 or site.node.has("constexpr") or not test.type.is_arithmetic:
        return None
    test = bare(test)
    if is_prefix(test, "!") and test.items[1].type.is_arithmetic:
        opposite = bare(test.items[1])
    elif is_binary(test, *_OPPOSITES) and all(side.type.category in _EXACT for side in test.items[::2]):
        opposite = test.with_items([test.items[0], build.token(_OPPOSITES[operator(test)]), test.items[2]])
    else:
        opposite = build.prefix("!", test, build.BOOL)
    return {site: [build.if_statement(opposite, site.node.items[4], site.node.items[2])]}


def _insert_dead(block: Site, turn: MoveContext) -> Edit | None:
    function = block.enclosing(Kind.FUNCTION)
    if function is None or function.node.items[0].has("constexpr") or block.parent.node.kind is Kind.OPAQUE:
        return None
    if block.node.child(Kind.LABELLED) or block.node.child(Kind.DIRECTIVE):
        return None
    place = block.item(turn.random.randrange(1, len(block.node.items)))
    before = block.node.items[place.index - 1]
    symbol = Symbol(
        free_name(turn.template.locals, block.top, turn.random), Role.VARIABLE, Origin.FILE, build.INT
    )
    name, zero = build.name(symbol), build.literal("0")
    started = build.declaration(build.tokens("int"), [build.declarator(symbol, zero)])
    never = build.binary(name, "<", zero, build.BOOL)
    shapes = [
        started,
        build.declaration(build.tokens(turn.random.choice(("int", "long long"))), [build.declarator(symbol)]),
        build.for_statement(started, never, [build.prefix("++", name, build.INT)], build.EMPTY_STATEMENT),
        build.if_statement(zero, before if expression_of(before) else build.EMPTY_STATEMENT),
    ]
    return {place: [turn.random.choice(shapes), place.node]}


MOVES = (
    Move(
        "ternary-to-if",
        "Write an if for a ?:",
        at_one_site([Kind.CONDITIONAL], _ternary_to_if),
        Example("int f(int n) { return n ? 1 : 2; }", "int f(int n) { if (n) return 1; else return 2; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "if-to-ternary",
        "Write a ?: for an if",
        at_one_site([Kind.IF], _if_to_ternary),
        Example("void f(int &n) { if (n) n = 1; else { n = 2; } }", "void f(int &n) { n = n ? 1 : 2; }"),
        Family.UNDEFENDED,
    ),
    Move(
        "swap-branches",
        "Negate a condition and swap its branches",
        at_one_site([Kind.IF], _swap_branches),
        Example(
            "void f(int &n) { if (n < 1) n++; else n--; }", "void f(int &n) { if (n >= 1) n--; else n++; }"
        ),
        Family.UNDEFENDED,
    ),
    Move(
        "insert-dead-statement",
        "Insert a statement that has no effect",
        at_one_site([Kind.BLOCK], _insert_dead),
        Example("void f() {}", "void f() { int total = 0; }"),
        Family.UNDEFENDED,
        uses_template=True,
    ),
)
