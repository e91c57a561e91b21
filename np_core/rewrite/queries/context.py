"""Questions about what surrounds an expression, and edits that depend on it."""

from collections.abc import Callable

from np_core.cpp.tree import Kind, Node, Type
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    POSTFIX,
    PRECEDENCE,
    PREFIX,
    arguments,
    expression_of,
    is_binary,
    is_prefix,
    library_call,
    operator,
    precedence,
    symbol_of,
)


def called(name_token: Site) -> Site | None:
    """The call whose callee ends with this token."""
    callee = name_token.parent
    is_callee = (
        callee.node.kind in (Kind.NAME, Kind.MEMBER) and callee.index == 0 and not name_token.neighbour(1)
    )
    return callee.parent if is_callee and callee.parent.node.kind is Kind.CALL else None


def is_discarded(site: Site) -> bool:
    site = site.with_parentheses()
    parent = site.parent
    if is_binary(parent.node, ","):
        return site.index == 0 or is_discarded(parent)
    if parent.node.kind is Kind.HEAD:
        return parent.parent.node.kind is Kind.FOR
    # The last statement of a GNU statement expression is its value.
    is_value = parent.parent.parent.node.is_expression and parent.parent.parent.node.kind is not Kind.LAMBDA
    return expression_of(parent.node) is not None and not is_tested(site) and not is_value


def is_tested(site: Site) -> bool:
    """Whether the value is only asked for its truth."""
    site = site.with_parentheses()
    parent = site.parent
    if parent.node.kind is Kind.HEAD:
        return parent.parent.node.kind in (Kind.IF, Kind.WHILE, Kind.DO)
    if parent.node.kind is Kind.STATEMENT:
        return parent.parent.node.kind is Kind.HEAD and parent.index == 2
    if is_binary(parent.node, ","):
        return site.index == 2 and is_tested(parent)
    is_selector = parent.node.kind is Kind.CONDITIONAL and site.index == 0
    is_logical = is_binary(parent.node, "&&", "||") or is_prefix(parent.node, "!")
    return is_selector or is_logical or library_call(parent.node) == "assert"


def removal(site: Site) -> Edit | None:
    """The edit that deletes an expression, if nothing needs its value."""
    if not is_discarded(site):
        return None
    site = site.with_parentheses()
    if is_binary(site.parent.node, ","):
        return {site.parent: [site.parent.node.items[2 - site.index]]}
    return {site if site.parent.node.kind is Kind.HEAD else site.parent: []}


def assigned_value(site: Site) -> Node | None:
    """What is stored, if this site is the target of an assignment of any kind."""
    site = site.with_parentheses()
    return (
        site.parent.node.items[2] if site.index == 0 and is_binary(site.parent.node, *ASSIGNMENTS) else None
    )


def is_indexed(site: Site) -> bool:
    return site.index == 0 and site.parent.node.kind is Kind.INDEX


def argument_position(site: Site) -> int | None:
    call = site.parent.node
    if call.kind is not Kind.CALL or site.index == 0:
        return None
    return sum(item.text == "," for item in call.items[: site.index])


def parameter_type(site: Site) -> Type | None:
    """The declared type of the parameter that receives this argument, where the callee is known."""
    position = argument_position(site)
    callee = symbol_of(site.parent.node.items[0]) if position is not None else None
    if position is None or callee is None or position >= len(callee.parameters):
        return None
    return callee.parameters[position]


def return_type(site: Site) -> Type | None:
    """What the function around a site returns; None in a lambda."""
    function = site.enclosing(Kind.LAMBDA, Kind.FUNCTION)
    symbol = symbol_of(function.node) if function else None
    return symbol.type if symbol else None


def without_declarator(declarator: Site) -> Edit:
    def shortened(declaration: Node) -> list[Node]:
        others = declaration.items[1 : declarator.index : 2] + declaration.items[declarator.index + 2 :: 2]
        return [build.declaration(declaration.items[0].items, others)] if others else []

    # Claiming the parts that the caller may have copied keeps other edits out of them.
    claimed: Edit = {site: [site.node] for site in (declarator.parent.item(0), declarator)}
    return claimed | {declarator.parent: shortened}


def fitted(expression: Node, site: Site) -> Node:
    """The expression, in parentheses if it would not otherwise hold together at this site."""
    parent = site.parent.node
    least = PRECEDENCE["="]
    if parent.kind is Kind.BINARY and operator(parent) not in (*ASSIGNMENTS, ","):
        least = precedence(parent) + (site.index > 0)
    elif parent.kind in (Kind.PREFIX, Kind.CAST):
        least = PREFIX
    elif site.index == 0 and parent.is_expression and not is_binary(parent, ","):
        least = PRECEDENCE["||"] if parent.kind in (Kind.CONDITIONAL, Kind.BINARY) else POSTFIX
    return build.operand(expression, least)


def at_start_of_main(program: Program, expression: Callable[[Site], Node]) -> Node | None:
    if program.main is None or not program.is_whole:
        return None
    opening = program.main.children(Kind.BLOCK)[0].item(0)
    return edited(program.tree, {opening: [opening.node, build.statement(expression(opening))]})


def has_whole_arguments(call: Node) -> bool:
    return all(argument.is_expression for argument in arguments(call))
