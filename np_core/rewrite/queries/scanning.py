"""Which of the numbers that a `scanf` reads have a format that can follow a change of their type."""

from typing import NamedTuple

from np_core.cpp.lexer import KEYWORDS
from np_core.cpp.tree import Kind, Node, Symbol
from np_core.rewrite.queries.context import has_whole_arguments
from np_core.rewrite.queries.formats import FORMAT_POSITIONS, Conversion, format_pieces
from np_core.rewrite.queries.program import Program
from np_core.rewrite.queries.syntax import library_call, symbol_of, texts

SCANNERS = ("scanf", "fscanf", "sscanf")

_NUMBER_LETTERS = tuple("diuxXofeg")


class Scanned(NamedTuple):
    place: int  # among the format's pieces
    conversion: Conversion
    words: tuple[str, ...]  # that its variable is now declared with


def scanned_numbers(call: Node, program: Program) -> dict[int, Scanned]:
    """By the argument's number. Only those whose variable is declared here, with keywords alone."""
    name = library_call(call)
    given = call.arguments
    if name not in SCANNERS or len(given) <= (at := FORMAT_POSITIONS[name]) or not has_whole_arguments(call):
        return {}
    found = {}
    for place, piece in enumerate(format_pieces(given[at]) or []):
        if isinstance(piece, Conversion) and "*" not in piece.width and (at := at + 1) < len(given):
            symbol = _variable(given[at]) if piece.letter in _NUMBER_LETTERS else None
            if symbol and (words := program.fact(_words_of, symbol)):
                found[at] = Scanned(place, piece, words)
    return found


def _variable(target: Node) -> Symbol | None:
    target = target.bare
    if target.is_prefix("&", "*"):
        return _variable(target.operand)
    if target.kind is Kind.INDEX or target.is_binary("+"):
        return _variable(target.first)
    return symbol_of(target)


def _words_of(program: Program, symbol: Symbol) -> tuple[str, ...]:
    items = program.tree.items
    found = (items[place].fact(_declared_words).get(symbol) for place in program.places((symbol.name,)))
    words = next(filter(None, found), ())
    return words if KEYWORDS.issuperset(words) else ()


def _declared_words(item: Node) -> dict[Symbol | None, tuple[str, ...]]:
    declarations = item.find(Kind.DECLARATION, Kind.PARAMETER)
    return {
        symbol_of(declarator): tuple(texts(declaration.specifiers))
        for declaration in declarations
        for declarator in declaration.children(Kind.DECLARATOR)
    }
