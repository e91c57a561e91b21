"""Edits that depend on what surrounds a site."""

from collections.abc import Callable

from np_core.cpp.tree import Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.context import is_discarded
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import ASSIGNMENTS, POSTFIX, PRECEDENCE, PREFIX, precedence

_LOOSEST_OPERATORS = (*ASSIGNMENTS, ",")


def removal(site: Site) -> Edit | None:
    """The edit that deletes an expression, if nothing needs its value."""
    if not is_discarded(site):
        return None
    site = site.with_parentheses()
    if site.around.is_binary(","):
        return {site.parent: [site.other_operand]}
    return {site if site.around.kind is Kind.HEAD else site.parent: []}


def without_declarator(declarator: Site) -> Edit:
    def shortened(declaration: Node) -> list[Node]:
        others = declaration.items[1 : declarator.index : 2] + declaration.items[declarator.index + 2 :: 2]
        return [build.declaration(declaration.specifiers.items, others)] if others else []

    # Claiming the parts that the caller may have copied keeps other edits out of them.
    claimed: Edit = {site: [site.node] for site in (declarator.parent.specifiers, declarator)}
    return claimed | {declarator.parent: shortened}


def fitted(expression: Node, site: Site) -> Node:
    """The expression, in parentheses if it would not otherwise hold together at this site."""
    parent = site.around
    least = PRECEDENCE["="]
    if parent.kind is Kind.BINARY and parent.operator not in _LOOSEST_OPERATORS:
        least = precedence(parent) + (site.index > 0)
    elif parent.kind in (Kind.PREFIX, Kind.CAST):
        least = PREFIX
    elif site.is_first and parent.is_expression and not parent.is_binary(","):
        least = PRECEDENCE["||"] if parent.kind in (Kind.CONDITIONAL, Kind.BINARY) else POSTFIX
    return build.operand(expression, least)


def at_start_of_main(program: Program, expression: Callable[[Site], Node]) -> Node | None:
    if program.main is None or not program.is_whole:
        return None
    opening = program.main.children(Kind.BLOCK)[0].first
    return edited(program.tree, {opening: [opening.node, build.statement(expression(opening))]})
