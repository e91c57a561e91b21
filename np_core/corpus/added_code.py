"""The code that a commit adds, less what is nobody's new work: moved, reformatted, restored or generated."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from pathlib import PurePosixPath
from zlib import crc32

from np_core.corpus.generated import BANNER_LINES, COMMENT_OR_LITERAL, looks_generated
from np_core.cpp.lexer import KEYWORDS
from np_core.features.fragments import Fragment
from np_core.system.files import is_own_source
from np_core.system.languages import Language
from np_core.system.patches import FileChange
from np_core.system.text import encode

OLD = "moved, restored, reformatted or lightly edited"
GENERATED = "generated"
VENDORED = "vendored"

Attributes = Mapping[str, Mapping[str, bool]]  # what .gitattributes says of paths, under those last two

_LAYOUT = re.compile(r"[\s{}]+")  # what a formatter may add or take away
_WORD = re.compile(r"\w+")
_PLAIN_WORDS = re.compile(r"(?<![\w#])[a-z]+(?: [a-z]+){2,}\b")
_LEAST_SHAPE = 3  # words in a line that is known again after an edit
_MOSTLY_OLD = 0.25  # with a smaller share of new lines, the others are not their setting but old code
_MOST_SEARCHED = 300_000  # characters of removed code


@dataclass(frozen=True)
class Addition:
    """To one file."""

    path: str
    stretches: tuple[str, ...]
    lines: int  # of new code


@dataclass(frozen=True)
class AddedCode:
    additions: tuple[Addition, ...]
    passed_over: Mapping[str, str]  # why, for each file that gains only other code
    touched: frozenset[str] = frozenset()

    @property
    def lines(self) -> int:
        return sum(addition.lines for addition in self.additions)


class Sieve:
    """It is given the commits in their order, and remembers every line."""

    def __init__(self, seen: Iterable[int] = ()) -> None:
        self._seen = set(seen)
        self._withheld: set[int] | None = None
        self.latest: set[int] = set()  # what the last commit added to what is seen

    def copy(self) -> "Sieve":
        return Sieve(self._seen)

    def withhold_from_now(self) -> None:
        """What comes in as a comment, or as generated or vendored code, no longer becomes old by that."""
        self._withheld = set()

    def sift(self, changes: Sequence[FileChange], attributes: Attributes) -> AddedCode:
        withheld = self._withheld or set()
        removed = [
            [line for line in file.removed.split("\n") if line_mark(line) not in withheld] for file in changes
        ]
        everything = _Removed([line for lines in removed for line in lines])
        marks = {line_mark(line) for lines in removed for line in lines} - self._seen
        self._seen |= marks
        additions = []
        passed_over = {}
        for change, own in zip(changes, removed, strict=True):
            is_generated = self._is_generated(change)
            marks |= {_generated_mark(change.path)} if is_generated else set()
            why = _why_unowned(change.path, is_generated, attributes)
            texts = [text for _, text in change.added]
            nearby = everything if len(everything.text) <= _MOST_SEARCHED else _Removed(own)
            if not why and (addition := _addition(change.path, texts, partial(self._is_new, nearby))):
                additions.append(addition)
            elif any(any(_are_code(text)) for text in texts):
                passed_over[change.path] = why or OLD
            for line, is_code in (
                pair for text in texts for pair in zip(text.split("\n"), _are_code(text), strict=True)
            ):
                if (mark := line_mark(line)) not in self._seen:
                    (marks if self._withheld is None or (is_code and not why) else self._withheld).add(mark)
        self._seen |= marks
        self.latest = marks
        return AddedCode(tuple(additions), passed_over, frozenset(change.path for change in changes))

    def released(self, path: str, text: str, attributes: Attributes) -> Addition | None:
        """The withheld lines that have since become ordinary code of this file."""
        withheld = (self._withheld or set()) - self._seen
        if not withheld or _why_unowned(path, looks_generated(path, encode(text)), attributes):
            return None
        return _addition(path, [text], lambda line: line_mark(line) in withheld)

    def _is_generated(self, change: FileChange) -> bool:
        opening = "\n".join(text for line, text in change.added if line <= BANNER_LINES)
        was_so = any(
            _generated_mark(name) in self._seen for name in (change.path, change.old_path or change.path)
        )
        return was_so or looks_generated(change.path, encode(opening))

    def _is_new(self, removed: "_Removed", line: str) -> bool:
        return line_mark(line) not in self._seen and not removed.holds(line)


class _Removed:
    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.text = _LAYOUT.sub("", "".join(lines))

    def holds(self, line: str) -> bool:
        """Whether it is there, though broken into other lines, in another order, or with a name changed."""
        words = _WORD.findall(line)
        if self.text.find(_LAYOUT.sub("", line), 0, _MOST_SEARCHED) >= 0:
            return True
        alike = self._by_shape.get(_shape(line), ()) if len(words) >= _LEAST_SHAPE else ()
        return any(3 * sum(word not in other for word in words) <= len(words) for other in alike)

    @cached_property
    def _by_shape(self) -> dict[str, list[set[str]]]:
        found = defaultdict(list)
        for line in self._lines:
            found[_shape(line)].append(set(_WORD.findall(line)))
        return found


def _shape(line: str) -> str:
    return "".join(sorted(_LAYOUT.sub("", _WORD.sub("w", line))))


def _why_unowned(path: str, is_generated: bool, attributes: Attributes) -> str | None:
    if attributes[VENDORED].get(path, not is_own_source(PurePosixPath(path))):
        return VENDORED
    return GENERATED if attributes[GENERATED].get(path, is_generated) else None


def _addition(path: str, texts: Sequence[str], is_new: Callable[[str], bool]) -> Addition | None:
    stretches = []
    count = 0
    for text in texts:
        code = [*compress(text.split("\n"), _are_code(text))]
        if new := [*filter(is_new, code)]:
            stretches.append(_closed(text) if len(new) >= _MOSTLY_OLD * len(code) else "\n".join(new))
            count += len(new)
    return Addition(path, tuple(stretches), count) if count else None


def line_mark(line: str) -> int:
    """Gives the number by which a line is known again, whatever its blanks and braces."""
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
        COMMENT_OR_LITERAL,
        lambda match: "\n" * match[0].count("\n") if match["comment"] else match[0],
        _closed(text),
    )
    return [bool(_WORD.search(line)) and not _is_prose(line) for line in code.split("\n")]


def _is_prose(line: str) -> bool:
    """A patch does not show that it lies inside a comment, but no code has three plain names in a row."""
    if '"' in line:
        return False
    for words in _PLAIN_WORDS.findall(line):
        if "NNN" in "".join("K" if word in KEYWORDS else "N" for word in words.split()):
            return True
    return False


def fragment_of(additions: Sequence[Addition]) -> Fragment:
    is_c = any(Language.of_name(PurePosixPath(addition.path)) is Language.C for addition in additions)
    return Fragment.of(
        (text for addition in additions for text in addition.stretches), Language.C if is_c else Language.CPP
    )
