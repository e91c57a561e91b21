"""A report as a list of remarks on places in files, which is what CI services take."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from np_core.habits.comments import IDENTITY
from np_core.reporting import words
from np_core.reporting.gates import concerns, failures
from np_core.scanning.report import Command, Concern, Report, ScannedFile
from np_core.system.cache import digest

# A title, and what a reader should make of it.
EXPLANATIONS = {
    Concern.MISMATCH: (
        "The style does not fit the claimed author",
        "Few of an author's own files fit them this badly. That is a reason to ask, not proof: shared code, "
        "a new kind of task or a change of habit can do the same.",
    ),
    Concern.DISGUISED: (
        "Possibly disguised",
        "Its surface and its structure disagree, as after a disguise. A few honest files do too.",
    ),
    Concern.EXPOSED: (
        "The file gives its author away",
        "Its exposure is above the limit that was set. np-cli fix removes the habits that it safely can.",
    ),
    Concern.FLIPPED: (
        "An attack changed the verdict",
        "Rewrites that keep the program's behaviour made someone else the best candidate.",
    ),
    Concern.WEAKENED: (
        "An attack took the name away",
        'The author stayed the best candidate, but too weakly to be named: a scan would answer "unknown".',
    ),
    Concern.UNTESTED: (
        "The verdict was not tested",
        "The file was skipped or had no named author, so nothing is known of how its verdict holds.",
    ),
    Concern.UNANALYSED: (
        "The file was not fully analysed",
        "It was skipped, or analysed despite errors. A compile database often supplies what is missing.",
    ),
}


class Level(StrEnum):
    ERROR = "error"  # a cause of exit status 1
    WARNING = "warning"
    NOTE = "note"


@dataclass(frozen=True)
class Region:
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Alert:
    rule: str
    title: str
    message: str
    level: Level
    location: str
    region: Region | None  # None is the whole file
    is_known: bool
    fingerprint: str  # unique in the report, and kept when lines move


def alerts(report: Report) -> list[Alert]:
    """The gravest first, since services show only so many."""
    failed = {failure.concern for failure in failures(report)}
    seen: Counter[tuple[str, str]] = Counter()
    found = []
    for entry in report.by_urgency():
        for rule, title, message, level, region in _remarks(report, entry):
            is_known, key = rule in entry.known, (entry.location, rule)
            level = Level.ERROR if rule in failed and not is_known else level
            seen[key] += 1
            fingerprint = digest(*map(str, key), seen[key])
            found.append(Alert(rule, title, message, level, entry.location, region, is_known, fingerprint))
    return sorted(found, key=lambda alert: list(Level).index(alert.level))


def _remarks(report: Report, entry: ScannedFile) -> Iterator[tuple[str, str, str, Level, Region | None]]:
    for concern in concerns(report, entry):
        level = Level.NOTE if concern in (Concern.UNTESTED, Concern.UNANALYSED) else Level.WARNING
        yield concern, EXPLANATIONS[concern][0], words.concern(report, entry, concern), level, None
    for it in entry.result.findings if report.command is Command.SCAN else ():
        region = Region(it.line, it.column, it.end_line, it.end_column)
        yield it.rule, it.rule, it.message, Level.WARNING if it.rule == IDENTITY.id else Level.NOTE, region
