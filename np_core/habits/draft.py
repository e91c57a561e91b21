"""One version of a file that is being fixed. It is parsed only if something asks for its tree."""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from np_core.cpp.blind_spots import BlindSpots, Unseen
from np_core.cpp.flags import Flags
from np_core.cpp.headers import comes_with_the_compiler
from np_core.cpp.lexer import lex
from np_core.cpp.macro_usage import INCLUDING
from np_core.cpp.parsed import Parsed
from np_core.cpp.surroundings import Headers
from np_core.cpp.tree import Kind, Node
from np_core.habits.paragraphs import Paragraph, paragraphs
from np_core.habits.subject import Subject
from np_core.system.text import decode

# The C library reads these, whoever defines them.
_LIBRARY_VARIABLES = ("daylight", "environ", "optarg", "opterr", "optind", "optopt", "timezone", "tzname")


@dataclass(frozen=True)
class Project:
    """What is known of the project that a file belongs to."""

    sign: str  # why the file is taken to belong to one
    reader: str | None = None  # a script that reads the file as text
    needs_every_byte: bool = False  # whether that script patches, embeds or hashes it
    has_check: bool = False  # whether the user's own build or tests will judge the edits


@dataclass(frozen=True)
class Place:
    """What all versions of a file share."""

    path: Path
    flags: Flags
    attempt: int
    unseen: Unseen
    project: Project | None = None  # None for a program that is whole in itself and part of no build
    is_whole: bool = False
    fits_old_standard: Callable[[], bool] = lambda: False  # a slow parse, which many fixes do without
    names: frozenset[str] = frozenset()  # the words of the original's code, and of its headers

    @cached_property
    def may_be_old(self) -> bool:
        """Says whether its build may be C++98, where `>>` does not close two templates."""
        return self.fits_old_standard()

    @property
    def reader(self) -> str | None:
        """A script that reads the file as text, unless the user's check will show what it needs."""
        return self.project.reader if self.project and not self.project.has_check else None

    @property
    def headers(self) -> Headers:
        return self.unseen.headers

    @property
    def compiled_with(self) -> Flags:
        from np_core.cpp.frontend import attempts  # only workers load libclang

        return attempts(self.flags)[self.attempt][0]


class Draft(Subject):
    def __init__(self, content: bytes, place: Place) -> None:
        self.content = content
        self.place = place
        self.text = decode(content)
        self.written = lex(self.text)

    @cached_property
    def parsed(self) -> Parsed:  # type: ignore[override]
        from np_core.cpp.frontend import parse  # only workers load libclang

        return parse(self.content, self.place.path, self.place.flags, self.place.attempt)

    @cached_property
    def blind_spots(self) -> BlindSpots:
        return BlindSpots(self.text, self.written, self.place.path, self.place.unseen)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        place = self.place
        return list(paragraphs(self.written, place.names, place.project is None, place.reader is not None))

    @cached_property
    def outline(self) -> list[str]:
        """The tokens that are not inside a function. A directive never is."""
        in_directives = {token.start for line in self.directives for token in line.line}
        outside = (
            token
            for token in self.code
            if token.start in in_directives or not self.is_inside(token.start, token.end)
        )
        return [token.text for token in outside]

    def is_inside(self, start: int, end: int) -> bool:
        """Whether this span lies between the braces of a function."""
        place = bisect_left(self._bodies, (start,))
        return place > 0 and end < self._bodies[place - 1][1]

    @cached_property
    def _bodies(self) -> list[tuple[int, int]]:
        """The outermost ones whose braces are written out."""
        spans: list[tuple[int, int]] = []
        for function in self.tree.find(Kind.FUNCTION):
            body = function.body
            if body.kind is Kind.BLOCK and self.is_written(body.first) and self.is_written(body.last):
                span = body.source_span()
                if span and not (spans and span[0] < spans[-1][1]):
                    spans.append(span)
        return spans

    @cached_property
    def standard_headers(self) -> list[str]:
        return [header for line in self.directives if (header := line.standard_header)]

    @cached_property
    def other_headers(self) -> list[str]:
        """Those of its includes, under any condition, that do not come with the compiler."""
        lines = (line for line in self.directives if line.name in INCLUDING and not line.standard_header)
        names = ("".join(token.text for token in line.line[2:]).strip('<>"') for line in lines)
        return [name for name in names if not comes_with_the_compiler(name)]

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
        first = nodes[0].tokens()[0]
        last = nodes[-1].tokens()[-1]
        if not (first.span and last.span and self.is_written(first) and self.is_written(last)):
            return None
        span = first.span[0], last.span[1]
        return None if self.blind_spots.near(span) or self._in_macro_call(span[0]) else span

    def _in_macro_call(self, offset: int) -> bool:
        return any(start < offset < end for start, end in self._macro_calls)

    @cached_property
    def _macro_calls(self) -> list[tuple[int, int]]:
        return list(
            {
                token.span
                for token in self.tokens
                if token.span and token.text == "(" and not self.is_written(token)
            }
        )

    def is_in_a_comment(self, name: str) -> bool:
        """A name of a letter or two would be there by chance."""
        word = re.compile(rf"\b{re.escape(name)}\b")
        return len(name) > 2 and any(word.search(comment.text) for comment in self.comments)

    def may_be_linked(self, name: str) -> bool:
        """Whether another file may refer to an external function or variable of this name."""
        return not self.place.is_whole or name.startswith("_") or name in _LIBRARY_VARIABLES
