"""The code that a commit adds, less what is nobody's new work: moved, reformatted, restored or generated."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from zlib import crc32

from np_core.corpus.generated import BANNER_LINES, COMMENT_OR_LITERAL, looks_generated
from np_core.system.files import is_own_source
from np_core.system.patches import FileChange
from np_core.system.text import encode

OLD, GENERATED, VENDORED = "moved, reformatted or restored", "generated", "vendored"

_LAYOUT = re.compile(r"[\s{}]+")  # what a formatter may add or take away
_WORD = re.compile(r"\w")
_MOSTLY_OLD = 0.25  # with a smaller share of new lines, the others are not their setting but old code
_MOST_SEARCHED = 300_000  # characters of removed code


@dataclass(frozen=True)
class Addition:
    """To one file."""

    path: str
    stretches: tuple[str, ...]
    lines: int  # of new code
    first_line: int


@dataclass(frozen=True)
class AddedCode:
    additions: tuple[Addition, ...]
    passed_over: Mapping[str, str]  # why, for each file that gains only other code

    @property
    def lines(self) -> int:
        return sum(addition.lines for addition in self.additions)


class Sieve:
    """It is given the commits in their order, and remembers every line."""

    def __init__(self, seen: Iterable[int] = ()) -> None:
        self._seen = set(seen)
        self.latest: set[int] = set()  # what the last commit added to that

    def sift(self, changes: Sequence[FileChange], attributes: Mapping[str, Mapping[str, bool]]) -> AddedCode:
        """`attributes` has what .gitattributes says of paths, under `GENERATED` and `VENDORED`."""
        removed = [_LAYOUT.sub("", change.removed) for change in changes]
        everything = "".join(removed) if sum(map(len, removed)) <= _MOST_SEARCHED else None
        marks = {_mark(line) for change in changes for line in change.removed.split("\n")} - self._seen
        self._seen |= marks
        additions, passed_over = [], {}
        for change, own in zip(changes, removed, strict=True):
            is_generated = self._is_generated(change)
            marks |= {_generated_mark(change.path)} if is_generated else set()
            if attributes[VENDORED].get(change.path, not is_own_source(PurePosixPath(change.path))):
                why = VENDORED
            elif attributes[GENERATED].get(change.path, is_generated):
                why = GENERATED
            elif addition := self._new_in(change, everything or own[:_MOST_SEARCHED]):
                additions.append(addition)
                continue
            else:
                why = OLD
            if any(any(_are_code(text)) for _, text in change.added):
                passed_over[change.path] = why
        marks |= {
            _mark(line) for it in changes for _, text in it.added for line in text.split("\n")
        } - self._seen
        self._seen |= marks
        self.latest = marks
        return AddedCode(tuple(additions), passed_over)

    def _is_generated(self, change: FileChange) -> bool:
        opening = "\n".join(text for line, text in change.added if line <= BANNER_LINES)
        names = (change.path, change.old_path or change.path)
        return looks_generated(change.path, encode(opening)) or any(
            _generated_mark(name) in self._seen for name in names
        )

    def _new_in(self, change: FileChange, removed: str) -> Addition | None:
        stretches, numbers = [], []
        for first, text in change.added:
            lines, are_code = text.split("\n"), _are_code(text)
            new = [
                number
                for number, line in enumerate(lines)
                if are_code[number] and _mark(line) not in self._seen and _LAYOUT.sub("", line) not in removed
            ]
            if new:
                is_whole = len(new) >= _MOSTLY_OLD * sum(are_code)
                stretches.append(_closed(text) if is_whole else "\n".join(lines[number] for number in new))
                numbers += [first + number for number in new]
        return Addition(change.path, tuple(stretches), len(numbers), numbers[0]) if numbers else None


def _mark(line: str) -> int:
    return crc32(_LAYOUT.sub("", line).encode("ascii", "ignore"))


def _generated_mark(path: str) -> int:
    return crc32(encode(f"generated {path}"))  # no line's text has a blank left in it


def _closed(text: str) -> str:
    """New lines may start inside a comment."""
    is_inside = "*/" in text.partition("/*")[0] or re.match(r"\s*\*(\s|$)", text)
    return f"/*{text}" if is_inside else text


def _are_code(text: str) -> list[bool]:
    """For each line, whether it has a word outside comments."""
    code = re.sub(
        COMMENT_OR_LITERAL, lambda it: "\n" * it[0].count("\n") if it["comment"] else it[0], _closed(text)
    )
    return [bool(_WORD.search(line)) for line in code.split("\n")]
