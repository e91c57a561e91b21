"""Keeps a deduced return type deducible, after the passes have written truth values as digits."""

from np_core.cpp.tree import Category, Kind, Node
from np_core.rewrite.edits import build
from np_core.rewrite.queries.context import own_returns

_TRUTHS = {"0": "false", "1": "true"}


def with_agreeing_returns(node: Node) -> Node:
    if not node.contains(Kind.LAMBDA, "auto"):
        return node
    node = node.with_items(map(with_agreeing_returns, node.items)) if node.items else node
    deduces = node.kind is Kind.LAMBDA or (node.kind is Kind.FUNCTION and node.specifiers.has("auto"))
    if not deduces or node.has("->"):
        return node
    values = [site.node.items[1] for site in own_returns(node) if len(site.node.items) == 3]
    is_mixed = any(value.type.category is Category.BOOL and not _truth_for(value) for value in values)
    return node.with_items(map(_with_truths, node.items)) if is_mixed else node


def _truth_for(value: Node) -> str | None:
    return _TRUTHS.get(value.first.text) if value.kind is Kind.LITERAL else None


def _with_truths(node: Node) -> Node:
    if node.kind is Kind.RETURN and (truth := _truth_for(node.items[1])):
        return build.return_statement(build.literal(truth))
    is_own = node.kind not in (Kind.LAMBDA, Kind.FUNCTION) and node.contains(Kind.RETURN)
    return node.with_items(map(_with_truths, node.items)) if is_own else node
