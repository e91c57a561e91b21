"""Source and diffs as lines of styled runs, for the HTML report."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygments.lexers.c_cpp import CppLexer
from pygments.token import Comment, Keyword, Number, String

from np_core.scanning.exhibits import Clue, Span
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


def source_lines(text: str, clues: Sequence[Clue] = (), mentions: Sequence[Span] = ()) -> Iterator[list[Run]]:
    text = text.removesuffix("\n") + "\n"
    styles, marks, names = np.zeros((3, len(text)), np.int32)
    for start, end in mentions:
        names[start:end] = 1
    tokens = CppLexer().get_tokens_unprocessed(text) if len(text) <= _LONGEST_COLOURED else iter(())
    for start, kind, token in tokens:
        styles[start : start + len(token)] = next((n for n, it in enumerate(_SYNTAX, 1) if kind in it), 0)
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


def diff_lines(before: str, after: str) -> list[Run]:
    lines = unified_diff("", before, after).split("\n")[2:-1]
    return [Run(line, _DIFF_STYLES.get(line[:1], ""), 0) for line in lines]


def lines_in(passages: Sequence[Passage]) -> set[int]:
    return {line for passage in passages for line in range(passage.line, passage.end_line + 1)}
