"""Finds the lines that a note to a tool is about."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import islice, pairwise

from np_core.cpp.lexer import Token, starts_line
from np_core.cpp.preprocess import Directive
from np_core.cpp.tree import Kind

_COUNT_OF_LINES = re.compile(r"[A-Za-z].*\s(\d\d?)\s*(?:\*/)?$")  # as in `PRQA S 2001 2`


def noted_lines(
    written: Sequence[Token], directives: Sequence[Directive], notes: Set[str]
) -> Iterator[Sequence[Token]]:
    """Each note with the code on its line, or else on the next.

    Includes between two notes count too, and as many further lines as a number at a note's end may ask for.
    """
    places = [at for at, token in enumerate(written) if token.kind is Kind.COMMENT and token.text in notes]
    for place in places:
        start = _line_start(written, place)
        code = (at for at in range(start, len(written)) if written[at].kind is not Kind.COMMENT)
        first_code = next(code, place)
        is_set_off = any(token.gap.count("\n") > 1 for token in written[place + 1 : first_code + 1])
        end = _line_end(written, place if is_set_off else max(place, first_code))
        yield written[start:end]
        yield from islice(_lines_from(written, end), _lines_asked_for(written[start:end]))
    for first, second in pairwise(places):
        start = written[first].end
        end = written[second].start
        between = [line for line in directives if start <= line.span[0] < end]
        if not any(line.code_after and line.code_after[0].start < end for line in between):
            yield from (line.line for line in between if line.name == "include")


def _lines_asked_for(line: Sequence[Token]) -> int:
    counts = (_COUNT_OF_LINES.search(token.text) for token in line if token.kind is Kind.COMMENT)
    return max((int(count[1]) for count in counts if count), default=0)


def _lines_from(written: Sequence[Token], start: int) -> Iterator[Sequence[Token]]:
    for at in range(start, len(written)):
        if starts_line(written[at]) and written[at].kind is not Kind.COMMENT:
            yield written[at : _line_end(written, at)]


def _line_start(written: Sequence[Token], place: int) -> int:
    while place > 0 and not starts_line(written[place]):
        place -= 1
    return place


def _line_end(written: Sequence[Token], place: int) -> int:
    """A comment after the code is no part of it, since that may be prose."""
    end = place + 1
    for at in range(place + 1, len(written)):
        if starts_line(written[at]):
            break
        if written[at].kind is not Kind.COMMENT:
            end = at + 1
    return end
