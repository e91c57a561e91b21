"""What a labelled corpus consists of."""

from dataclasses import dataclass, field
from pathlib import Path

from np_core.analysis.settings import Labels
from np_core.analysis.writers import Writers
from np_core.system.errors import NpError

# Ends the reason for skipping a student's file, where the rest of their work must not vouch for it.
MAY_BE_THEIR_WORK = "; it may hold the student's own work"


@dataclass(frozen=True)
class Sample:
    """A file and its author. A file with several has a sample for each."""

    path: Path  # absolute
    name: str  # posix path relative to the source
    author: str
    content: bytes | None = None  # the committed blob; None means read `path`
    written: int | None = None  # the median of its lines' dates by blame, in Unix time
    writers: Writers = ()  # if there are several
    is_owner: bool = True  # of more than half of its lines


@dataclass(frozen=True)
class LeftOut:
    name: str
    reason: str


@dataclass(frozen=True)
class Corpus:
    source: Path
    labels: Labels
    samples: tuple[Sample, ...]
    left_out: tuple[LeftOut, ...]
    warnings: tuple[str, ...]
    matched_by: str | None = None  # what the authors' names were taken from, where that was inferred
    unread: dict[str, str] = field(default_factory=dict)  # the author of each file that is missing or unfit

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(sorted({sample.author for sample in self.samples}))


class TooLittleData(NpError):
    """There are not enough labelled files to learn from."""
