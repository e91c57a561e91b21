"""Replaces names, and the symbols that go with them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from np_core.cpp.tree import Kind, Node, NodeSearch, Symbol, search_for

_NAMES = search_for((Kind.WORD, Kind.DECLARED))
MEMBER_ACCESS = (".", "->")
_QUALIFYING = (*MEMBER_ACCESS, "::")


def map_names(node: Node, rename: Callable[[Node, str], Node], search: NodeSearch = _NAMES) -> Node:
    """`rename` is given each name in source order, with the text of the item before it."""
    items = []
    before = ""
    is_changed = False
    for item in node.items:
        new = item
        if search.may_find_in(item):
            new = rename(item, before) if item.text else map_names(item, rename, search)
            is_changed |= new is not item
        items.append(new)
        before = item.text
    return Node(node.kind, tuple(items), node.type) if is_changed else node


def named_as(token: Node, symbol: Symbol) -> Node:
    return Node(token.kind, (), token.type, symbol.name, symbol if token.symbol else None, token.span)


def renamed(scope: Node, names: Mapping[Symbol, str]) -> Node:
    return with_symbols(scope, {symbol: replace(symbol, name=name) for symbol, name in names.items()})


def with_symbols(scope: Node, symbols: Mapping[Symbol, Symbol]) -> Node:
    """A name that libclang could not resolve, as in a template, goes with a symbol of that spelling."""
    by_text = {old.name: new for old, new in symbols.items()}

    def rename(token: Node, before: str) -> Node:
        if token.symbol:
            return named_as(token, symbols[token.symbol]) if token.symbol in symbols else token
        is_own = token.text in by_text and before not in _QUALIFYING
        return named_as(token, by_text[token.text]) if is_own else token

    return map_names(scope, rename, search_for(tuple(name.partition("<")[0] for name in by_text)))
