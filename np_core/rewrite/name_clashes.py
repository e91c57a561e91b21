"""Keeps a program's own globals apart from the standard library's names of the same spelling.

After `using namespace std`, an added header can make `left` ambiguous, and widened parameters can lose a
call of `search(0, 0, 9)` to the standard template. Writing `::left` and `::search` rules out both.
"""

from np_core.cpp.tree import Kind, Node
from np_core.rewrite import build
from np_core.rewrite.library_names import POPULAR_IN_STD
from np_core.rewrite.program import Program
from np_core.rewrite.sites import Edit, edited
from np_core.rewrite.syntax import symbol_of


def qualify_clashing_globals(tree: Node) -> Node:
    program = Program(tree)
    declarators = [found for item in tree.children(Kind.DECLARATION) for found in item.items]
    symbols = map(symbol_of, [*tree.children(Kind.FUNCTION), *declarators])
    clashing = {symbol for symbol in symbols if symbol and symbol.name in POPULAR_IN_STD}
    if not clashing or not program.opens_std:
        return tree
    edit: Edit = {
        site: [build.token("::"), site.node]
        for site in program.root.find(*{symbol.name for symbol in clashing})
        if site.node.symbol in clashing and site.parent.node.kind is Kind.NAME and site.index == 0
    }
    return edited(tree, edit)
