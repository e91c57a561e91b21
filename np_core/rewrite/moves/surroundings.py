"""What a move must know of the code around its site."""

from np_core.cpp.tree import Kind, Node, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.queries.accesses import (
    Accesses,
    accesses,
    all_accesses,
    only_gives_a_value,
    private_variables,
    share_data,
)
from np_core.rewrite.queries.context import is_conditional
from np_core.rewrite.queries.sites import Refused, Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, OPPOSITES, symbol_of
from np_core.rewrite.queries.usage import may_be_written

_COMPUTED = (Kind.BINARY, Kind.PREFIX, Kind.CONDITIONAL, Kind.CALL, Kind.INDEX, Kind.CAST)
VALUE_TRIGGERS = (*_COMPUTED, Kind.LITERAL)


def function_around(site: Site) -> Site:
    """The function or lambda, if statements may be added to it."""
    function = site.enclosing(Kind.FUNCTION, Kind.LAMBDA)
    if function is None or function.node.body.kind is not Kind.BLOCK or not site.is_within(function.body):
        raise Refused("not-in-a-function")
    if any(outer.node.kind is Kind.OPAQUE or outer.node.has("constexpr") for outer in site.lineage()):
        raise Refused("needs-a-constant")
    if any(
        outer.node.kind is Kind.FUNCTION and outer.node.first.has("constexpr") for outer in site.lineage()
    ):
        raise Refused("needs-a-constant")
    return function


def require_room_to_declare(statement: Site) -> None:
    """A jump may not pass an initialization, and a pragma must keep its statement."""
    function_around(statement)
    around = statement.around
    if around.kind is Kind.HEAD or around.child(Kind.DIRECTIVE):
        raise Refused("no-room-for-a-statement")
    if around.kind is Kind.BLOCK and around.child(Kind.LABELLED):
        raise Refused("jumped-over")


def next_statement(statement: Site) -> Site | None:
    is_followed = statement.around.kind is Kind.BLOCK and statement.index + 2 < len(statement.around.items)
    return statement.parent.item(statement.index + 1) if is_followed else None


def private_at(site: Site) -> frozenset[str]:
    return function_around(site).node.fact(private_variables)


def is_plain_value(site: Site) -> bool:
    """Whether this is a number that is worked out when the program runs, without effects, and only read."""
    node = site.node
    if not node.type.is_arithmetic or node.is_binary(",") or not only_gives_a_value(node):
        return False
    if may_be_written(site) or node.contains(Kind.LAMBDA, "sizeof") or (node.literal_text == "0"):
        return False
    for place in site.lineage():
        around = place.around
        if around.kind is Kind.DECLARATOR:
            specifiers = place.parent.around.specifiers
            is_late = place.neighbour(-1) in ("=", "(", ",") and not around.has("[", "&")
            return is_late and not specifiers.has("const", "constexpr", "static")
        if around.kind in (Kind.HEAD, Kind.RETURN) or around.expression:
            return around.kind is not Kind.RETURN or _returns_a_copy(place)
        if around.kind in (Kind.NAME, Kind.BRACES, Kind.OPAQUE) or not around.is_expression:
            return False
        if around.is_prefix("sizeof", "&") or (around.kind is Kind.CALL and not symbol_of(around.callee)):
            return (
                around.kind is Kind.CALL
                and around.callee.kind is Kind.TYPE
                and not around.callee.has("sizeof")
            )
    return False


def _returns_a_copy(value: Site) -> bool:
    function = value.enclosing(Kind.FUNCTION, Kind.LAMBDA)
    return (
        function is not None
        and not function.node.first.has("&", "&&", "decltype")
        and not function.node.has("&", "->")
    )


def statement_evaluating(value: Site) -> Site | None:
    """The statement that always works out this value once, before it changes what the value reads."""
    whole = value
    while whole.around.is_expression:
        around = whole.around
        if around.kind is Kind.LAMBDA or around.is_binary(","):
            return None
        if is_conditional(whole):
            return None
        whole = whole.parent
    statement = whole.parent.parent if whole.around.kind in (Kind.HEAD, Kind.DECLARATOR) else whole.parent
    kind = statement.node.kind
    if (
        kind not in (Kind.STATEMENT, Kind.RETURN, Kind.DECLARATION, Kind.IF)
        or statement.around.kind is Kind.HEAD
    ):
        return None
    if kind is Kind.IF and statement.node.condition is None:
        return None
    done = done_on_the_way(statement.node if kind is Kind.DECLARATION else whole.node)
    return None if share_data(accesses(value.node), done, private_at(value)) else statement


def done_on_the_way(whole: Node) -> Accesses:
    """By an expression, before the store that it ends with."""
    if whole.is_binary(*ASSIGNMENTS):
        return all_accesses([whole.right, *whole.left.items])
    return accesses(whole)


def opposite(test: Node) -> Node:
    """Only integers have a comparison that is the exact opposite of another."""
    test = test.bare
    if test.is_prefix("!") and test.operand.type.is_arithmetic:
        return test.operand.bare
    is_exact = test.is_binary(*OPPOSITES) and all(
        side.type.is_arithmetic and side.type.spelling not in ("float", "double", "long double")
        for side in test.operands
    )
    if is_exact:
        return test.with_items([test.left, build.token(OPPOSITES[test.operator]), test.right])
    return build.prefix("!", test, build.BOOL)


def integers_read_by(statement: Node) -> list[Symbol]:
    """The variables, of those that a statement does not declare itself."""
    own = {token.text for token in statement.find(Kind.DECLARED)}
    names = (symbol_of(node) for node in statement.find(Kind.NAME) if len(node.items) == 1)
    return [
        symbol
        for symbol in dict.fromkeys(names)
        if symbol and symbol.role in (Role.VARIABLE, Role.PARAMETER) and symbol.name not in own
        if symbol.type.spelling in ("int", "long", "long long") and symbol.name in accesses(statement).reads
    ]
