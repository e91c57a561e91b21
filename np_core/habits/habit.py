"""What a habit and its fix are."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

import numpy as np

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Node
from np_core.habits.draft import Draft
from np_core.habits.subject import Anchor, Subject, anchor_of
from np_core.rewrite.edits.edit import Edit
from np_core.system.arrays import Hashes

_Shown = Node | Token


class Key(NamedTuple):
    rule: str
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.rule}:{self.variant}" if self.variant else self.rule


class Mark(NamedTuple):
    """One place that shows a habit."""

    start: int
    end: int
    anchors: Sequence[Anchor]  # the tokens and gaps that would go with it
    variant: str = ""
    example: str = ""  # named in the message
    is_fixable: bool = True  # False where the remedy is known not to reach


@dataclass(frozen=True)
class Line:
    """One that is quoted to show a habit."""

    path: str
    line: int
    text: str


def mark(
    shown: _Shown, also: Iterable[_Shown] = (), variant: str = "", example: str = "", is_fixable: bool = True
) -> Mark:
    start, end = (shown.start, shown.end) if isinstance(shown, Token) else shown.span or (0, 0)
    return Mark(start, end, [anchor_of(shown), *map(anchor_of, also)], variant, example, is_fixable)


class Change(NamedTuple):
    start: int
    end: int
    text: str = ""


@dataclass(frozen=True)
class Patch:
    """A part of a fix that stands alone. Of those that overlap, a later one is tried if the first fails."""

    name: str
    changes: Sequence[Change]
    edit: Edit = field(default_factory=dict)  # a lossy patch's text must parse to the tree that this gives
    shown: str = ""  # what the report lists for it


class Refusal(NamedTuple):
    """A part of a fix that is not tried."""

    shown: str
    reason: str


@dataclass(frozen=True)
class FixRequest:
    """A fix that is asked for."""

    key: Key
    toward: tuple[str, ...] = ()  # what may take the habit's place, the most common first


@dataclass(frozen=True)
class Remedy:
    description: str
    patches: Callable[[Draft, FixRequest], Iterable[Patch | Refusal]]
    example: str  # what it makes of the habit's example
    variants: tuple[str, ...] | None = None  # those that it acts on, if not all
    alternatives: tuple[Key, ...] = ()  # with none, the alternative is to do without
    may_change: str | None = None  # if anything, it is lossy
    edits_comments: bool = False

    @property
    def lossy(self) -> bool:
        return self.may_change is not None

    @property
    def safety(self) -> str:
        return "lossy" if self.lossy else "safe"


@dataclass(frozen=True)
class Habit:
    id: str
    # In a programmer's words: one for each variant, or a pattern whose `{}` takes a word from the file.
    titles: Mapping[str, str] | str
    advice: str
    spot: Callable[[Subject], Iterable[Mark]]
    example: str
    may_be_deep: bool = False  # it is deep where some token of it lasts into the standard form
    remedy: Remedy | None = None

    @property
    def is_open(self) -> bool:
        """Whether its variants are words from the file, which only a model can tell common from rare."""
        return isinstance(self.titles, str) and "{}" in self.titles

    def title(self, variant: str) -> str:
        return self.titles.replace("{}", variant) if isinstance(self.titles, str) else self.titles[variant]


def habit_hashes(names: Iterable[object]) -> Hashes:
    return np.unique(np.array([habit_hash(name) for name in names], np.uint32))


def habit_hash(name: object) -> int:
    """The number under which a model counts a habit."""
    return crc32(str(name).encode("ascii", "ignore"))
