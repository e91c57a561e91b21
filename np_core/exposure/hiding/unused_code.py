"""Deletes what a personal template brings along and this program does not use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from np_core.cpp.blind_spots import MENTIONED
from np_core.cpp.tree import Category, Kind, Node, Origin, Role, Symbol
from np_core.habits.draft import Draft
from np_core.habits.habit import Patch, Refusal
from np_core.habits.macros import UNUSED_TEXT
from np_core.habits.transcription import transcribed
from np_core.rewrite.edits.placing import without_declarator
from np_core.rewrite.queries.library_names import FOUND_BY_ARGUMENT, PURE_CALLS
from np_core.rewrite.queries.program import CALLABLE
from np_core.rewrite.queries.sites import Site
from np_core.rewrite.queries.syntax import (
    ASSIGNMENTS,
    STEPS,
    VARIABLES,
    library_call,
    library_name,
    symbol_of,
)

_OPERATIONS = (Kind.BINARY, Kind.PREFIX, Kind.POSTFIX)
_OPENS = re.compile(r"(?<![a-z])(?:begin|start)", re.IGNORECASE)
_CLOSES = re.compile(r"(?<![a-z])(?:end|stop)", re.IGNORECASE)
_OF_A_CLASS = (Category.OTHER, Category.UNKNOWN)


@dataclass(frozen=True, eq=False)
class _Unit:
    """A function, a class, or one declarator with its type."""

    site: Site
    parts: tuple[Node, ...]
    symbol: Symbol | None = None  # None if it may matter even where nothing names it


def deletions(draft: Draft) -> Iterator[Patch | Refusal]:
    units = [unit for site in draft.program.root.items for unit in _units(site)]
    needed = _reached([unit for unit in units if unit.symbol is None], units, draft)
    unused = {unit: unit.symbol for unit in units if unit.symbol and unit not in needed}
    reasons = {unit: why for unit, symbol in unused.items() if (why := _why_it_stays(unit, symbol, draft))}
    if draft.program.is_whole:
        yield from (Refusal(unused[unit].name, reason) for unit, reason in reasons.items())
    kept = _reached([*needed, *reasons], units, draft)
    # A declaration may use an earlier one, so if they must go one by one, the last goes first.
    for unit in (unit for unit in reversed(unused) if unit not in kept):
        site = unit.site
        name = unused[unit].name
        edit = without_declarator(site) if site.node.kind is Kind.DECLARATOR else {site: []}
        for patch in transcribed(draft, repr(site.node), edit):
            yield Patch(patch.name, patch.changes, shown=name)


def _why_it_stays(unit: _Unit, symbol: Symbol, draft: Draft) -> str | None:
    blind = draft.blind_spots
    if symbol.external_linkage and symbol.role is not Role.TYPE and draft.may_be_linked(symbol.name):
        return "another file may link to it"
    # In C a linker's flag can name it as it is written, and `static` is how one says that none does.
    is_linkable = symbol.role is Role.FUNCTION and symbol.external_linkage and draft.program.is_c
    if is_linkable and not (draft.place.project and draft.place.project.has_check):
        return "it is not static, so the linker may call it"
    if symbol.role is Role.VARIABLE and any(
        " " in string.text for string in unit.site.node.find(Kind.STRING)
    ):
        return UNUSED_TEXT
    if _is_in_a_marked_region(unit, draft):
        return "it stands between two comments that may mark it for a tool"
    if draft.is_in_a_comment(symbol.name):
        return "a comment mentions it"
    spots = blind.touching(unit.site.node.source_span() or (0, 0))
    return blind.fixes_file_scope or (MENTIONED if symbol.name in blind.words or spots else None)


def _is_in_a_marked_region(unit: _Unit, draft: Draft) -> bool:
    start, end = unit.site.node.source_span() or (0, 0)
    is_opened = any(_OPENS.search(comment.text) for comment in draft.comments if comment.end <= start)
    return is_opened and any(
        _CLOSES.search(comment.text) for comment in draft.comments if end <= comment.start
    )


def _units(site: Site) -> Iterator[_Unit]:
    node = site.node
    declarators = site.children(Kind.DECLARATOR)
    is_marked = node.contains("__attribute__", "extern") or node.tokens()[0].text == "["
    types = [] if node.kind is Kind.FUNCTION else list(node.find(Kind.RECORD, Kind.ENUM))
    if node.kind is Kind.DECLARATION and declarators and not (types or is_marked):
        for declarator in declarators:
            symbol = symbol_of(declarator.node)
            parts = (node.specifiers, declarator.node)
            yield _Unit(declarator, parts, symbol if symbol and _is_inert(symbol, *parts) else None)
        return
    symbol = None
    if node.kind is Kind.FUNCTION and node.name != "main":
        symbol = symbol_of(node)
    elif node.kind is not Kind.NAMESPACE and types and types[0].kind is Kind.RECORD and not declarators:
        name = types[0].child(Kind.DECLARED)
        has_data = any(declaration.specifiers.has("inline") for declaration in node.find(Kind.DECLARATION))
        symbol = name.symbol if name and not has_data and not types[0].has("<") else None
    is_own = symbol and symbol.origin is Origin.FILE and symbol.role in (Role.FUNCTION, Role.TYPE)
    is_special = [token.text for token in node.tokens()[:3]] == ["template", "<", ">"]
    is_replacing = symbol and symbol.name.startswith(("operator new", "operator delete"))
    yield _Unit(site, (node,), symbol if is_own and not (is_marked or is_special or is_replacing) else None)


def _is_inert(symbol: Symbol, specifiers: Node, declarator: Node) -> bool:
    if symbol.role is not Role.VARIABLE or symbol.origin is not Origin.FILE or declarator.has("::"):
        return False
    used = [word.symbol for part in (specifiers, declarator) for word in part.find(Kind.WORD) if word.symbol]
    has_own_code = any(
        used_symbol.origin is not Origin.SYSTEM and used_symbol.role in (Role.TYPE, *CALLABLE)
        for used_symbol in used
    )
    element = symbol.type.innermost
    template = element.spelling.partition("<")[0].rpartition("::")[2]
    is_plain = element.category not in _OF_A_CLASS or template in PURE_CALLS
    is_pure = all(callee.name in PURE_CALLS for callee in used if callee.role in CALLABLE) and not any(
        node.contains("new", Kind.LAMBDA, *STEPS, *ASSIGNMENTS) for node in declarator.initial_value
    )
    return is_plain and is_pure and not has_own_code and specifiers.last.text != "::"


def _reached(roots: list[_Unit], units: list[_Unit], draft: Draft) -> set[_Unit]:
    """A variable goes by its symbol. All else goes by name, since a template may call any overload."""
    found = set(roots)
    waiting = roots
    is_open = any(spot.is_code for spot in draft.blind_spots.spots)
    while waiting:
        parts = [part for unit in waiting for part in unit.parts]
        named = {key for part in parts for key in part.fact(_named)}
        is_open = is_open or any(part.contains(Kind.RECORD, Kind.ENUM) for part in parts)
        waiting = [
            unit
            for unit in units
            if unit not in found
            and unit.symbol
            and (
                unit.symbol in named or unit.symbol.name in named or (is_open and _is_customary(unit.symbol))
            )
        ]
        found.update(waiting)
    return found


def _is_customary(symbol: Symbol) -> bool:
    return symbol.role is Role.FUNCTION and (
        symbol.name in FOUND_BY_ARGUMENT or symbol.name.startswith("operator")
    )


def _named(node: Node) -> set[Symbol | str]:
    tokens = node.find(Kind.WORD, Kind.DECLARED)
    named = {
        token.symbol if token.symbol and token.symbol.role in VARIABLES else token.text for token in tokens
    }
    named |= {"begin", "end"} if node.contains(Kind.RANGE_FOR) else set()
    return named | {
        f"operator{operation.operator}"
        for operation in node.find(*_OPERATIONS)
        if _may_be_overloaded(operation)
    }


def _may_be_overloaded(operation: Node) -> bool:
    operands = [item for item in operation.items if item.is_expression]
    if operation.operator in ("<<", ">>") and "stream" in operation.left.type.spelling:
        operands = [
            operand
            for operand in operands[1:]
            if not (library_name(operand) or library_call(operand).startswith("set"))
        ]
    return any(operand.type.category in (*_OF_A_CLASS, Category.STRING) for operand in operands)
