"""Source and diffs as lines of styled runs, for the HTML report."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygments.lexers.c_cpp import CppLexer
from pygments.token import Comment, Keyword, Number, String

from np_core.scanning.case_exhibits import lines_in
from np_core.scanning.exhibits import Clue, Exhibit, Lines, Span
from np_core.scanning.results import Passage
from np_core.system.diffs import unified_diff

_LONGEST_COLOURED = 200_000  # characters
_SYNTAX = {
    Comment.Preproc: "p",
    Comment.PreprocFile: "p",
    Comment: "c",
    Keyword: "k",
    String: "s",
    Number: "n",
}
_STYLES = ("", *_SYNTAX.values())
_DIFF_STYLES = {"+": "added", "-": "removed", "@": "hunk"}


class Run(NamedTuple):
    text: str
    style: str
    clue: int  # counted from 1; 0 is none
    names_another: bool = False


class LineMark(NamedTuple):
    style: str
    stretch: int = 0  # the one that starts here, counted from 1; 0 is none


def source_lines(text: str, clues: Sequence[Clue] = (), mentions: Sequence[Span] = ()) -> Iterator[list[Run]]:
    text = text.removesuffix("\n") + "\n"
    styles = _syntax(text)
    marks, names = np.zeros((2, len(text)), np.int32)
    for start, end in mentions:
        names[start:end] = 1
    spans = [
        (end - start, start, number) for number, clue in enumerate(clues, 1) for start, end in clue.spans
    ]
    for length, start, number in sorted(spans, reverse=True):  # a short span stays visible within a long one
        marks[start : start + length] = number
    changes = np.flatnonzero(np.diff(styles) | np.diff(marks) | np.diff(names)) + 1
    line: list[Run] = []
    for start, end in pairwise([0, *changes.tolist(), len(text)]):
        for number, piece in enumerate(text[start:end].split("\n")):
            if number:
                yield line
                line = []
            if piece:
                line.append(Run(piece, _STYLES[styles[start]], int(marks[start]), bool(names[start])))


@lru_cache(maxsize=256)  # a file is shown again beside each of its copies
def _syntax(text: str) -> NDArray[np.int8]:
    """For each character, the place of its style in `_STYLES`."""
    styles = np.zeros(len(text), np.int8)
    if len(text) <= _LONGEST_COLOURED:
        for start, kind, token in CppLexer().get_tokens_unprocessed(text):
            places = (place for place, family in enumerate(_SYNTAX, 1) if kind in family)
            styles[start : start + len(token)] = next(places, 0)
    return styles


def prose_runs(text: str, mentions: Sequence[Span]) -> list[Run]:
    edges = sorted({0, len(text), *(edge for mention in mentions for edge in mention)})
    return [
        Run(text[start:end], "", 0, any(first <= start < last for first, last in mentions))
        for start, end in pairwise(edges)
    ]


def diff_lines(before: str, after: str) -> list[Run]:
    lines = unified_diff("", before, after).split("\n")[2:-1]
    return [Run(line, _DIFF_STYLES.get(line[:1], ""), 0) for line in lines]


def passage_marks(exhibit: Exhibit, passages: Sequence[Passage]) -> dict[int, LineMark]:
    lines = tuple(sorted(lines_in(passages).difference(exhibit.starter_lines)))
    return line_marks([lines] if lines else [], (), exhibit.starter_lines)


def line_marks(stretches: Sequence[Lines], alike: Lines, starter_lines: Iterable[int]) -> dict[int, LineMark]:
    """By line. A listing opens on the one whose style has `first`."""
    marks = dict.fromkeys(starter_lines, LineMark("starter"))
    marks.update(dict.fromkeys(alike, LineMark("alike")))
    for lines in stretches:
        marks.update(dict.fromkeys(lines, LineMark("marked")))
    for number, lines in reversed([*enumerate(stretches, 1)]):
        marks[lines[0]] = LineMark("marked first" if number == 1 else "marked", number)
    if alike and not stretches:
        marks[alike[0]] = LineMark("alike first")
    return marks
