"""What a report shows of a file, for a reader who does not have it."""

from dataclasses import dataclass, field

from np_core.exposure.findings import Finding
from np_core.scanning.past_habits import Contrast

Span = tuple[int, int]


@dataclass(frozen=True)
class Clue:
    finding: Finding
    spans: tuple[Span, ...]  # in the exhibit's text


@dataclass(frozen=True)
class Exhibit:
    """A file's texts."""

    text: str
    clues: tuple[Clue, ...]  # toward the best candidate, whoever ran the command
    normal_form: str
    attacked: dict[str, tuple[str, str]] = field(default_factory=dict)  # before and after
    contrast: Contrast | None = None  # with the claimed author's past work


@dataclass(frozen=True)
class CopyExhibit:
    """For each of the two files. The text of past work is known only where it was learned for this run."""

    texts: tuple[str | None, str | None]
    lines: tuple[tuple[int, ...], tuple[int, ...]]
