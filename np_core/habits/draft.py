"""One version of a file that is being fixed. It is parsed only if something asks for its tree."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from np_core.cpp.blind_spots import BlindSpots
from np_core.cpp.flags import Flags
from np_core.cpp.lexer import lex, of_kinds
from np_core.cpp.parsed import Parsed
from np_core.cpp.surroundings import Headers, Neighbours
from np_core.cpp.tree import Kind, Node, Role
from np_core.habits.subject import Subject
from np_core.system.languages import Language
from np_core.system.text import decode

# The C library reads these, whoever defines them.
_LIBRARY_VARIABLES = ("daylight", "environ", "optarg", "opterr", "optind", "optopt", "timezone", "tzname")
_SINCE_2011 = frozenset(
    """auto constexpr decltype noexcept nullptr static_assert emplace emplace_back to_string tuple unique_ptr
    unordered_map unordered_set mt19937 chrono""".split()  # noqa: SIM905
)
_NEW_LITERAL = re.compile(r"""[uUR]|LR|0[bB]|\d\w*'|".*"\w+$""")


@dataclass(frozen=True)
class Place:
    """What all versions of a file share."""

    path: Path
    flags: Flags
    attempt: int
    neighbours: Neighbours
    headers: Headers
    unknown_macros: frozenset[str] = frozenset()  # of libraries whose headers we do not read


class Draft(Subject):
    def __init__(self, content: bytes, place: Place) -> None:
        self.content, self.place = content, place
        self.text = decode(content)
        self.written = lex(self.text)

    @classmethod
    def first(cls, content: bytes, path: Path, flags: Flags, attempt: int, neighbours: Neighbours) -> "Draft":
        draft = cls(content, Place(path, flags, attempt, neighbours, Headers.of(content, path, flags)))
        called = {it.text for it, after in pairwise(draft.code) if after.text == "(" and it.text.isupper()}
        called -= {line.operand for line in draft.directives}.union(draft.place.headers.bodies)
        called -= {it for line in draft.directives if line.name == "define" for it in line.parameters or ()}
        unknown = frozenset(name for name in called if not any(it.symbol for it in draft.tree.find(name)))
        draft.place = replace(draft.place, unknown_macros=frozenset(filter(str.isidentifier, unknown)))
        return draft

    @cached_property
    def parsed(self) -> Parsed:  # type: ignore[override]
        from np_core.cpp.frontend import parse  # only workers load libclang

        return parse(self.content, self.place.path, self.place.flags, self.place.attempt)

    @cached_property
    def blind_spots(self) -> BlindSpots:
        place = self.place
        around = place.headers, place.neighbours, place.unknown_macros
        return BlindSpots(self.text, self.written, place.path, *around)

    @cached_property
    def standard_headers(self) -> list[str]:
        return [header for line in self.directives if (header := line.standard_header)]

    @cached_property
    def may_be_old(self) -> bool:
        """Whether its build may well be C++98, where `>>` does not close two templates."""
        if self.place.flags.language is Language.C:
            return False
        if standard := self.place.flags.standard:
            return standard.endswith(("98", "03"))
        has_new_syntax = bool(self.joined_brackets) or self.tree.contains(Kind.RANGE_FOR, Kind.LAMBDA)
        literals = of_kinds(self.code, Kind.STRING, Kind.CHARACTER, Kind.NUMBER)
        has_new_syntax |= any(_NEW_LITERAL.match(token.text) for token in literals)
        return _SINCE_2011.isdisjoint(self.mentions) and not has_new_syntax

    @cached_property
    def joined_brackets(self) -> list[int]:
        """Where a `>>` as written closes two templates."""
        shifts = {token.span for node in self.tree.find(Kind.BINARY) if (token := node.items[1]).text == ">>"}
        shifts |= {second.span for first, second in pairwise(self.tokens) if first.text == "operator"}
        starts = {
            token.span[0] for token in self.tree.find(">", ">>") if token.span and token.span not in shifts
        }
        return [token.start for token in self.code if token.text == ">>" and token.start in starts]

    def plain_span(self, *nodes: Node) -> tuple[int, int] | None:
        """From the first node to the last, if both ends are as written and no build reads it differently."""
        first, last = nodes[0].tokens()[0], nodes[-1].tokens()[-1]
        if not (first.span and last.span and self.is_written(first) and self.is_written(last)):
            return None
        span = first.span[0], last.span[1]
        return None if self.blind_spots.near(span) or self._in_macro_call(span[0]) else span

    def _in_macro_call(self, offset: int) -> bool:
        return any(start < offset < end for start, end in self._macro_calls)

    @cached_property
    def _macro_calls(self) -> list[tuple[int, int]]:
        return list({it.span for it in self.tokens if it.span and it.text == "(" and not self.is_written(it)})

    def may_be_linked(self, name: str) -> bool:
        """Whether another file may refer to an external function or variable of this name."""
        words = self.place.neighbours.linked_words
        is_the_librarys = name.startswith("_") or name in _LIBRARY_VARIABLES
        return words is None or name in words or is_the_librarys or self._needs_other_files

    @cached_property
    def _needs_other_files(self) -> bool:
        functions = self.program.functions
        defined = {symbol.name for symbol, function in functions if function.child(Kind.BLOCK)}
        lacks_one = any(it.role is Role.FUNCTION and it.name not in defined for it, _ in functions)
        return lacks_one or "extern" in self.mentions or bool(self.place.headers.words)
