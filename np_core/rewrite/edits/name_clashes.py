"""Keeps a program's own globals apart from the standard library's names of the same spelling.

After `using namespace std`, an added header can make `left` ambiguous, and widened parameters can lose a
call of `search(0, 0, 9)` to the standard template. Writing `::left` and `::search` rules out both.
"""

from np_core.cpp.tree import Kind, Node, Role, Symbol
from np_core.rewrite.edits import build
from np_core.rewrite.edits.edit import Edit, edited
from np_core.rewrite.queries.library_names import POPULAR_IN_STD
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import symbol_of


def _globals(tree: Node) -> set[Symbol]:
    declarators = [found for item in tree.children(Kind.DECLARATION) for found in item.items]
    return {symbol for node in (*tree.children(Kind.FUNCTION), *declarators) if (symbol := symbol_of(node))}


def qualify_clashing_globals(tree: Node) -> Node:
    program = Program(tree)
    clashing = {symbol for symbol in _globals(tree) if symbol.name in POPULAR_IN_STD}
    if not clashing or not program.opens_std:
        return tree
    edit: Edit = {
        site: [build.token("::"), site.node]
        for site in program.root.find(*{symbol.name for symbol in clashing})
        if site.node.symbol in clashing and site.around.kind is Kind.NAME and site.is_first
    }
    return edited(tree, edit)


def unqualify_globals(tree: Node) -> Node:
    """Drop the `::` before a global that nothing else could be taken for."""
    own = {symbol for symbol in _globals(tree) if symbol.role in (Role.VARIABLE, Role.FUNCTION)}
    rivals = {token.text for token in tree.find(Kind.DECLARED) if token.symbol not in own}
    alone = {symbol for symbol in own if symbol.name not in rivals and symbol.name not in POPULAR_IN_STD}
    leading = (site for site in Program(tree).find("::") if site.is_first and site.around.kind is Kind.NAME)
    return edited(tree, {site: [] for site in leading if site.around.items[site.index + 1].symbol in alone})
