"""Puts the includes of a normal form in order, and adds those that the rules made necessary."""

from itertools import groupby

from np_core.cpp.headers import ALL_STANDARD, is_standard_include
from np_core.cpp.tree import Kind, Node, Origin

_HEADER_OF = {
    name: header
    for header, names in {
        "iostream": "cin cout cerr",
        "iomanip": "setprecision setw setfill",
        "string": "string",
        "vector": "vector",
    }.items()
    for name in names.split()
}


def arrange_includes(tree: Node) -> Node:
    """Standard headers rise as far as the macros that may configure them; each run of includes is sorted."""
    present = {item.text for item in tree.items}
    needed = set()
    if f"#include <{ALL_STANDARD}>" not in present:
        used = (
            token for token in tree.find(*_HEADER_OF) if token.symbol and token.symbol.origin is Origin.SYSTEM
        )
        needed = {f"#include <{_HEADER_OF[token.text]}>" for token in used} - present
    items: list[Node] = []
    rise_to = first_run = 0
    for item in tree.items:
        if is_standard_include(item.text):
            items.insert(rise_to, item)
            continue
        items.append(item)
        if item.text.startswith(("#define", "#undef", "#pragma once")):
            first_run += first_run == len(items) - 1
            rise_to = len(items)
    items[first_run:first_run] = [Node(Kind.DIRECTIVE, text=text) for text in needed]
    arranged: list[Node] = []
    for is_include, run in groupby(items, lambda item: item.text.startswith("#include ")):
        nodes = list(run)
        arranged += sorted({item.text: item for item in nodes}.values(), key=_rank) if is_include else nodes
    return tree.with_items(arranged)


def _rank(include: Node) -> tuple[bool, bool, str]:
    return not is_standard_include(include.text), include.text.endswith('"'), include.text
