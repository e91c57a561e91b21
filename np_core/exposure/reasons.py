"""What an exposure comes from: each channel's part of it, and the lines that show that part best."""

from dataclasses import dataclass
from enum import StrEnum


class Trait(StrEnum):
    """A channel of evidence, as a programmer would name it."""

    LAYOUT = "layout"
    NAMES = "names"
    COMMENTS = "comments"  # with macros and includes
    STRUCTURE = "structure"


@dataclass(frozen=True)
class KnownLine:
    """A line of one of the author's known files."""

    path: str  # below the folder that the model was learned from
    line: int
    text: str


@dataclass(frozen=True)
class TellingLine:
    """A line of the questioned file, with the known line that is most like it."""

    line: int
    text: str  # empty once the quotes are removed
    points: float
    known: KnownLine | None = None  # None where the known files are not at hand


@dataclass(frozen=True)
class Reason:
    """One channel's part of an exposure. The points of all channels add up to the score."""

    channel: Trait
    points: float
    lines: tuple[TellingLine, ...] = ()  # the strongest first
