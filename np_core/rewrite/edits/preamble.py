"""Puts a normal form's includes and using-declarations in order, and adds the includes that it needs."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from np_core.cpp.headers import ALL_STANDARD, USUAL_C_HEADERS, included_name, is_standard_include
from np_core.cpp.tree import Kind, Node, Origin
from np_core.rewrite.queries.library_names import WRITTEN_BY_REWRITES
from np_core.rewrite.queries.program import Program, stands_alone

_C_SPELLINGS = {"stdio.h": "cstdio", "string.h": "cstring"}
_IDIOM_HEADERS = frozenset(WRITTEN_BY_REWRITES.values())


def arrange_preamble(tree: Node) -> Node:
    """Standard headers rise as far as the macros that may configure them.

    Switching between idioms switches headers, so a file that has or needs one of theirs gets them all.
    """
    if Program(tree).is_c:
        return _with_c_headers(tree, _needed_c_headers(tree))
    items: list[Node] = []
    rise_to = 0
    for item in tree.items:
        if is_standard_include(item.text):
            items.insert(rise_to, item)
        elif not _is_idle_macro(item, tree):
            items.append(item)
            if _is_configuration(item):
                rise_to = len(items)
    present = included_headers(tree)
    if ALL_STANDARD not in present and (present & _IDIOM_HEADERS or _needed_headers(tree)):
        at = _leading_configuration(items)
        items[at:at] = map(include_line, _IDIOM_HEADERS)
    return _sorted_runs(tree.with_items(items))


def include_everything(tree: Node) -> Node:
    """One include in place of all the standard ones; in C, the usual ones."""
    if Program(tree).is_c:
        return _with_c_headers(tree, USUAL_C_HEADERS if stands_alone(tree) else _needed_c_headers(tree))
    items = [item for item in tree.items if not is_standard_include(item.text)]
    items.insert(_leading_configuration(items), include_line(ALL_STANDARD))
    return arrange_preamble(tree.with_items(items))


def _with_c_headers(tree: Node, more: Iterable[str]) -> Node:
    """All stand where the first did. The project's own keep their order, on which C often depends."""
    lines = {item.text for item in tree.items if is_standard_include(item.text)} | {
        f"#include <{header}>" for header in more
    }
    items = [item for item in tree.items if item.text not in lines]
    is_first = (item.text in lines or item.kind is not Kind.DIRECTIVE for item in tree.items)
    at = next((index for index, found in enumerate(is_first) if found), len(items))
    return tree.with_items(
        [*items[:at], *(Node(Kind.DIRECTIVE, text=line) for line in sorted(lines)), *items[at:]]
    )


def _needed_c_headers(tree: Node) -> list[str]:
    needed = _needed_headers(tree)
    return [header for header, in_cpp in _C_SPELLINGS.items() if in_cpp in needed]


def add_missing_includes(tree: Node) -> Node:
    """For the library names that a rewrite has written."""
    present = included_headers(tree)
    missing = set() if ALL_STANDARD in present else _needed_headers(tree, only_new=True) - present
    if Program(tree).is_c:
        missing = {header for header, in_cpp in _C_SPELLINGS.items() if in_cpp in missing}
    return with_includes(tree, sorted(missing)) if missing else tree


def with_includes(tree: Node, headers: list[str]) -> Node:
    """The new lines go after the first run of directives, which is before any code."""
    at = next((index for index, item in enumerate(tree.items) if item.kind is not Kind.DIRECTIVE), 0)
    return tree.with_items([*tree.items[:at], *map(include_line, headers), *tree.items[at:]])


def with_declarations(program: Program, declarations: list[Node]) -> Node:
    """The new ones go after the directives and `using namespace` lines that open the file."""
    items = program.tree.items
    is_opening = (
        item.kind is Kind.DIRECTIVE or (item.has("namespace") and item.has("using")) for item in items
    )
    at = len(list(takewhile(bool, is_opening)))
    return program.tree.with_items([*items[:at], *declarations, *items[at:]])


def included_headers(tree: Node) -> set[str]:
    names = (included_name(item.text) for item in tree.children(Kind.DIRECTIVE))
    return {_C_SPELLINGS.get(name, name) for name in names if name}


def include_line(header: str) -> Node:
    return Node(Kind.DIRECTIVE, text=f"#include <{header}>")


def _is_configuration(item: Node) -> bool:
    return item.text.startswith(("#define", "#undef", "#pragma once"))


def _leading_configuration(items: list[Node]) -> int:
    return next((index for index, item in enumerate(items) if not _is_configuration(item)), len(items))


def _needed_headers(tree: Node, only_new: bool = False) -> set[str]:
    used = Program(tree).gather(_library_names_in, *WRITTEN_BY_REWRITES)
    return {WRITTEN_BY_REWRITES[token.text] for token in used if not (only_new and token.span)}


def _library_names_in(item: Node) -> list[Node]:
    return [
        node
        for node in item.find(*WRITTEN_BY_REWRITES)
        if node.symbol and node.symbol.origin is Origin.SYSTEM
    ]


def _is_idle_macro(item: Node, tree: Node) -> bool:
    if item.text.split()[:2] not in (["#define", "NDEBUG"], ["#undef", "NDEBUG"]) or tree.kind is Kind.HEADER:
        return False
    includes = (found.text for found in tree.items if found.text.startswith("#include"))
    return all(map(is_standard_include, includes)) and not tree.contains("assert")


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
    is_using = item.kind is Kind.STATEMENT and item.first.text == "using"
    return "using" if is_using and item.has("::") and not item.has("namespace", "=") else ""


def _rank(item: Node) -> tuple[bool, bool, str]:
    return not is_standard_include(item.text), item.text.endswith('"'), repr(item)
