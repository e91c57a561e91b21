"""Puts an expression in the place of a name, or one name in the place of another."""

from collections.abc import Mapping

from np_core.cpp.tree import Kind, Node, Symbol, search_for, word_bit
from np_core.rewrite.budget import spend
from np_core.rewrite.canonical.conditions import as_test
from np_core.rewrite.canonical.expressions import chain_length, simplified
from np_core.rewrite.edits import build
from np_core.rewrite.edits.renaming import map_names

_STEPS_PER_NODE = 8  # all that was known of a rewritten node is worked out again
_STEPS_PER_OPERAND = 4


def substituted(node: Node, name: str, value: Node) -> Node:
    return with_values(node, {name: value}, word_bit(name))


def with_values(node: Node, values: Mapping[str, Node], bit: int) -> Node:
    """`bit` is the Bloom filter of their names."""
    return simplified(_with_values(node, values, bit)) if node.words & bit else node


def _with_values(node: Node, values: Mapping[str, Node], bit: int) -> Node:
    spend(_STEPS_PER_NODE + _STEPS_PER_OPERAND * chain_length(node))
    if node.kind is Kind.NAME and node.last.text in values:
        spend(values[node.last.text].size)
        return build.paren(values[node.last.text])
    if node.kind is Kind.WORD and node.text in values:
        return values[node.text]
    items = [_with_values(item, values, bit) if item.words & bit else item for item in node.items]
    if node.kind is Kind.IF and items[1] is not node.head and node.condition and not node.has("constexpr"):
        items[1] = build.head(as_test(simplified(items[1].inner)))
    return node if items == list(node.items) else node.with_items(items)


def renamed(node: Node, symbols: Mapping[str, Symbol]) -> Node:
    def rename(token: Node, _: str) -> Node:
        spend(_STEPS_PER_NODE)
        symbol = symbols.get(token.text)
        return Node(token.kind, text=symbol.name, symbol=symbol, span=token.span) if symbol else token

    return map_names(node, rename, search_for(tuple(symbols))) if symbols else node
