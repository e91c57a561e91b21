"""Questions about what surrounds an expression."""

from np_core.cpp.tree import LOOPS, Kind, Node, Type
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import library_call, symbol_of


def called(name_token: Site) -> Site | None:
    """The call whose callee ends with this token."""
    callee = name_token.parent
    is_callee = (
        callee.node.kind in (Kind.NAME, Kind.MEMBER) and callee.is_first and not name_token.neighbour(1)
    )
    return callee.parent if is_callee and callee.around.kind is Kind.CALL else None


def is_discarded(site: Site) -> bool:
    site = site.with_parentheses()
    parent = site.parent
    if parent.node.is_binary(","):
        return site.is_first or is_discarded(parent)
    if parent.node.kind is Kind.HEAD:
        return parent.around.kind is Kind.FOR
    # The last statement of a GNU statement expression is its value.
    is_value = parent.parent.around.is_expression and parent.parent.around.kind is not Kind.LAMBDA
    return parent.node.expression is not None and not is_tested(site) and not is_value


def is_tested(site: Site) -> bool:
    """Whether the value is only asked for its truth."""
    site = site.with_parentheses()
    parent = site.parent
    if parent.node.kind is Kind.HEAD:
        return parent.around.kind in (Kind.IF, Kind.WHILE, Kind.DO)
    if parent.node.kind is Kind.STATEMENT:
        return parent.around.kind is Kind.HEAD and parent.index == 2
    if parent.node.is_binary(","):
        return site.is_right and is_tested(parent)
    is_selector = parent.node.kind is Kind.CONDITIONAL and site.is_first
    is_logical = parent.node.is_binary("&&", "||") or parent.node.is_prefix("!")
    return is_selector or is_logical or library_call(parent.node) == "assert"


def is_conditional(operand: Site) -> bool:
    """Whether the operator may leave this operand unevaluated."""
    return bool(operand.index) and (
        operand.around.is_binary("&&", "||") or operand.around.kind is Kind.CONDITIONAL
    )


def is_indexed(site: Site) -> bool:
    return site.is_first and site.around.kind is Kind.INDEX


def argument_position(site: Site) -> int | None:
    call = site.around
    if call.kind is not Kind.CALL or site.is_first:
        return None
    return sum(item.text == "," for item in call.items[: site.index])


def parameter_type(site: Site) -> Type | None:
    """The declared type of the parameter that receives this argument, where the callee is known."""
    position = argument_position(site)
    callee = symbol_of(site.around.callee) if position is not None else None
    if position is None or callee is None or position >= len(callee.parameters):
        return None
    return callee.parameters[position]


def return_type(site: Site) -> Type | None:
    """What the function around a site returns; None in a lambda."""
    function = site.enclosing(Kind.LAMBDA, Kind.FUNCTION)
    symbol = symbol_of(function.node) if function else None
    return symbol.type if symbol else None


def own_returns(function: Node) -> list[Site]:
    """Of a function, a lambda or a body, less those of the functions inside it."""
    root = Site(function)
    return [
        site for site in root.find(Kind.RETURN) if site.enclosing(Kind.LAMBDA, Kind.FUNCTION) in (None, root)
    ]


def own_continues(body: Node) -> list[Site]:
    """Of a loop's body, less those of the loops inside it."""
    jumps = (token.parent for token in Site(body).find("continue"))
    return [jump for jump in jumps if body.kind not in LOOPS and not jump.enclosing(*LOOPS)]


def has_whole_arguments(call: Node) -> bool:
    return all(argument.is_expression for argument in call.arguments)
