"""Two texts as a diff."""

import difflib
import io
import re
from bisect import bisect_right
from itertools import accumulate

from np_core.system.text import decode, encode, printable

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def unified_diff(name: str, before: str, after: str, label: str | None = None) -> str:
    old, new = (text.removesuffix("\n").split("\n") for text in (before, after))
    lines = difflib.unified_diff(old, new, name, f"{name} ({label})" if label else name, lineterm="")
    return "".join(line + "\n" for line in lines)


def exact_patch(name: str, before: bytes, after: bytes) -> str:
    """A diff of the bytes as saved, which git and patch can apply."""
    if b"\0" in before:  # UTF-16, which neither they nor a reader could follow
        return unified_diff(printable(name), decode(before), decode(after))
    header = _quoted(encode(name))
    old, new = (io.BytesIO(content).readlines() for content in (before, after))
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, header, header)
    whole = b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
    return whole.decode("utf-8", "surrogateescape")


def _quoted(name: bytes) -> bytes:
    """As git writes a name. patch ends one at a space, unless a tab follows."""
    text = name.decode("utf-8", "surrogateescape")
    if printable(text) == text and not re.search(r'["\\]', text):
        return name + b"\t" * (b" " in name)
    return b'"' + re.sub(rb'[^ -~]|["\\]', lambda found: b"\\%03o" % found[0][0], name) + b'"'


class ChangedLines:
    """The lines of a text that an earlier version of it lacks."""

    def __init__(self, earlier: str, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = list(accumulate((len(line) + 1 for line in self._lines), initial=0))
        matcher = difflib.SequenceMatcher(None, earlier.split("\n"), self._lines, autojunk=False)
        kept = {first + step for _, first, size in matcher.get_matching_blocks() for step in range(size)}
        self.numbers = frozenset(range(len(self._lines))) - kept  # from 0

    def cover(self, start: int, end: int) -> bool:
        return self.numbers.issuperset(self._between(start, end))

    def touch(self, start: int, end: int) -> bool:
        return not self.numbers.isdisjoint(self._between(start, end))

    def hold(self, text: str) -> bool:
        return any(text in self._lines[number] for number in self.numbers)

    def _between(self, start: int, end: int) -> range:
        return range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, max(start, end - 1)))


def changed_line_count(before: str, after: str) -> int:
    """A line that is rewritten counts once."""
    matcher = difflib.SequenceMatcher(None, before.splitlines(), after.splitlines(), autojunk=False)
    return sum(max(b - a, d - c) for action, a, b, c, d in matcher.get_opcodes() if action != "equal")
