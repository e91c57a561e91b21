"""One version of a buffer, and the only place where our offsets become the editor's positions."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, takewhile
from operator import eq
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

# The protocol knows three line ends; `str.splitlines` knows more, such as the form feed.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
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
    def lines(self) -> list[str]:
        return _lines(self.text)

    @cached_property
    def _starts(self) -> list[int]:
        """In the analysed text, which has no byte-order mark and one character at each line's end."""
        lengths = (len(line) - line.endswith("\r\n") for line in self.lines[:-1])
        return list(accumulate(lengths, initial=-self.text.startswith("\ufeff")))

    def range_of(self, span: tuple[int, int]) -> types.Range:
        lines = [bisect_right(self._starts, offset) - 1 for offset in span]
        return types.Range(
            *(self._position(line, at - self._starts[line]) for line, at in zip(lines, span, strict=True))
        )

    def _position(self, line: int, column: int) -> types.Position:
        return types.Position(line, self.codec.client_num_units(self.lines[line][:column]))

    def edits_to(self, text: str) -> Iterator[types.TextEdit]:
        """Small edits, so that the cursor, marks and folds elsewhere stay where they are."""
        new = _lines(text)
        for action, first, stop, new_first, new_stop in SequenceMatcher(None, self.lines, new).get_opcodes():
            if action == "equal":
                continue
            if stop - first == new_stop - new_first:
                for line, replacement in enumerate(new[new_first:new_stop], first):
                    yield from self._within_line(line, replacement)
            else:
                whole = types.Range(self._line_start(first), self._line_start(stop))
                yield types.TextEdit(whole, "".join(new[new_first:new_stop]))

    def _line_start(self, line: int) -> types.Position:
        last = len(self.lines) - 1
        return self._position(line, 0) if line <= last else self._position(last, len(self.lines[last]))

    def _within_line(self, line: int, new: str) -> Iterator[types.TextEdit]:
        old = self.lines[line]
        old_code, new_code = old.rstrip("\r\n"), new.rstrip("\r\n")
        if old[len(old_code) :] != new[len(new_code) :]:
            yield types.TextEdit(types.Range(self._line_start(line), self._line_start(line + 1)), new)
        elif old != new:
            start = _alike(old_code, new_code)
            tail = _alike(old_code[start:][::-1], new_code[start:][::-1])
            changed = types.Range(self._position(line, start), self._position(line, len(old_code) - tail))
            yield types.TextEdit(changed, new_code[start : len(new_code) - tail])


def _alike(one: str, other: str) -> int:
    """For how many characters they start the same."""
    return sum(takewhile(bool, map(eq, one, other)))


def _lines(text: str) -> list[str]:
    """With their ends. The last has none, and may be empty."""
    lines = _LINE.findall(text)
    return lines if lines and lines[-1][-1] not in "\r\n" else [*lines, ""]
