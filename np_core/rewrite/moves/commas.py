"""Comma expressions against statements."""

from np_core.cpp.tree import Kind
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit
from np_core.rewrite.moves.move import Family, Move, MoveContext, at_one_site
from np_core.rewrite.moves.surroundings import function_around, next_statement
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import chain
from np_core.rewrite.rules.control.braces import may_be_macro
from np_core.rewrite.rules.rule import Example


def _join(site: Site, context: MoveContext) -> Edit | None:
    """With the next statement, or with what that tests, returns or starts a loop with."""
    first = site.node.expression
    following = next_statement(site)
    if first is None or following is None or context.program.contains("operator") or may_be_macro(site.node):
        return None
    function_around(site)
    node = following.node
    if node.expression and not may_be_macro(node):
        second = following.first
    elif node.kind is Kind.IF and node.condition and not node.has("constexpr"):
        second = following.head.inner
    elif node.kind is Kind.RETURN and len(node.items) == 3 and node.value.type.is_arithmetic:
        second = following.value
    elif node.kind is Kind.FOR and node.head.start.expression:
        second = following.head.start.first
    else:
        return None
    return {site: [], second: [build.binary(first, ",", second.node, second.node.type)]}


def _split(site: Site, _: MoveContext) -> Edit | None:
    expression = site.node.expression
    if expression is None or not expression.is_binary(",") or site.around.kind is Kind.HEAD:
        return None
    function_around(site)
    return {site: [build.statement(part) for part in chain(expression, ",")]}


MOVES = (
    Move(
        "join-with-comma",
        "Join a statement to the next with a comma",
        at_one_site([Kind.STATEMENT], _join),
        Example("int f(int &n) { n++; return n; }", "int f(int &n) { return n++, n; }"),
        Family.WIDE,
    ),
    Move(
        "split-comma",
        "Write statements for a comma expression",
        at_one_site([Kind.STATEMENT], _split),
        Example("void f(int &n) { n++, n *= 2; }", "void f(int &n) { n++; n *= 2; }"),
        Family.WIDE,
    ),
)
