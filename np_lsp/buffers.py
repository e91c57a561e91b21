"""One version of a buffer, and the only place where our offsets become the editor's positions."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from np_core.system.text import decode

# The protocol knows three line ends; `str.splitlines` knows more, such as the form feed.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_WORD = re.compile(r"\w+|\r\n|[ \t]+|.", re.DOTALL)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Snapshot:
    uri: str
    path: Path
    version: int
    written: str
    codec: PositionCodec

    @cached_property
    def text(self) -> str:
        return _HALF_CHARACTER.sub("\ufffd", self.written)

    @property
    def content(self) -> bytes:
        return self.text.encode()

    @cached_property
    def analysed_text(self) -> str:
        """That which the library's offsets count in."""
        return decode(self.content)

    @cached_property
    def lines(self) -> list[str]:
        return _lines(self.text)

    @cached_property
    def _starts(self) -> list[int]:
        """In the analysed text, which has no byte-order mark and one character at each line's end."""
        lengths = (len(line) - line.endswith("\r\n") for line in self.lines[:-1])
        return list(accumulate(lengths, initial=-self.text.startswith("\ufeff")))

    def range_of(self, span: tuple[int, int]) -> types.Range:
        return self._range(self._starts, span)

    def range_of_line(self, number: int) -> types.Range:
        """Lines count from 1. The blanks at either end are left out."""
        line = self.lines[number - 1].rstrip()
        start = self._starts[number - 1]
        return self.range_of((start + len(line) - len(line.lstrip()), start + len(line)))

    def edits_to(self, text: str) -> Iterator[types.TextEdit]:
        """Small edits, so that the cursor, marks and folds elsewhere stay where they are."""
        starts = list(accumulate(map(len, self.lines[:-1]), initial=0))
        for start, end, new in changes_between(self.text, text):
            yield types.TextEdit(self._range(starts, (start, end)), new)

    def insertion(self, offset: int, text: str) -> types.TextEdit:
        """With the buffer's own line ends."""
        line_end = (re.search("\r\n?|\n", self.text) or "\n")[0]
        return types.TextEdit(self.range_of((offset, offset)), text.replace("\n", line_end))

    def _range(self, starts: list[int], span: tuple[int, int]) -> types.Range:
        def position(offset: int) -> types.Position:
            line = bisect_right(starts, offset) - 1
            return types.Position(
                line, self.codec.client_num_units(self.lines[line][: offset - starts[line]])
            )

        return types.Range(*map(position, span))


def edited_length(changes: Iterable[tuple[int, int, str]]) -> int:
    return sum(max(end - start, len(text)) for start, end, text in changes)


def changes_between(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """Word by word, in order, each with its offsets in the old text."""
    for first, stop, lines in _differences(_lines(old), _lines(new)):
        for start, end, words in _differences(_WORD.findall(old[first:stop]), _WORD.findall(lines)):
            yield first + start, first + end, words


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each with its offsets in the old pieces' text."""
    offsets = list(accumulate(map(len, old), initial=0))
    for action, first, stop, new_first, new_stop in SequenceMatcher(None, old, new).get_opcodes():
        if action != "equal":
            yield offsets[first], offsets[stop], "".join(new[new_first:new_stop])


def _lines(text: str) -> list[str]:
    """With their ends. The last has none, and may be empty."""
    lines = _LINE.findall(text)
    return lines if lines and lines[-1][-1] not in "\r\n" else [*lines, ""]
