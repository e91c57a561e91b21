"""Puts a normal form's includes and using-declarations in order, and adds the includes that it needs."""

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


def arrange_preamble(tree: Node) -> Node:
    """Standard headers rise as far as the macros that may configure them."""
    items: list[Node] = []
    rise_to = first_run = 0
    for item in tree.items:
        if is_standard_include(item.text):
            items.insert(rise_to, item)
        elif not _is_idle_macro(item, tree):
            items.append(item)
            if item.text.startswith(("#define", "#undef", "#pragma once")):
                first_run += first_run == len(items) - 1
                rise_to = len(items)
    items[first_run:first_run] = [Node(Kind.DIRECTIVE, text=text) for text in _missing_includes(tree)]
    return _sorted_runs(tree.with_items(items))


def _is_idle_macro(item: Node, tree: Node) -> bool:
    if item.text.split()[:2] not in (["#define", "NDEBUG"], ["#undef", "NDEBUG"]) or tree.kind is Kind.HEADER:
        return False
    includes = (found.text for found in tree.items if found.text.startswith("#include"))
    return all(map(is_standard_include, includes)) and not tree.contains("assert")


def _missing_includes(tree: Node) -> set[str]:
    present = {item.text for item in tree.items}
    if f"#include <{ALL_STANDARD}>" in present:
        return set()
    used = (
        token for token in tree.find(*_HEADER_OF) if token.symbol and token.symbol.origin is Origin.SYSTEM
    )
    return {f"#include <{_HEADER_OF[token.text]}>" for token in used} - present


def _sorted_runs(node: Node) -> Node:
    """Formatters reorder both includes and using-declarations, so neither order is part of the form."""
    if not node.contains("using", Kind.DIRECTIVE) or node.text:
        return node
    arranged: list[Node] = []
    for sort, run in groupby(node.items, _sort_of):
        nodes = list(run)
        if sort:
            arranged += sorted({repr(item): item for item in nodes}.values(), key=_rank)
        else:
            arranged += [_sorted_runs(item) for item in nodes]
    return node.with_items(arranged)


def _sort_of(item: Node) -> str:
    if item.text.startswith("#include "):
        return "include"
    is_using = item.kind is Kind.STATEMENT and item.items[0].text == "using"
    return "using" if is_using and item.has("::") and not item.has("namespace", "=") else ""


def _rank(item: Node) -> tuple[bool, bool, str]:
    return not is_standard_include(item.text), item.text.endswith('"'), repr(item)
