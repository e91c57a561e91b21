"""A report as a list of remarks on places in files, which is what CI services take."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from np_core.analysis.analyser import Status
from np_core.habits.comments import IDENTITY
from np_core.model.commits.committers import LEAST_LINES
from np_core.reporting import attack_words, claim_words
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
    Concern.PASSAGE: ("A passage is unlike the claimed author", claim_words.PASSAGE),
    Concern.COPY: ("Two files share their own code", claim_words.COPY),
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
        "After a mechanical edit the author is no longer first, or the file's new code is no longer linked "
        "to its committer.",
    ),
    Concern.WEAKENED: (
        "An attack took the name away",
        'The author is still first, but too weakly to be named: a scan would answer "unknown".',
    ),
    Concern.UNTESTED: (
        "The verdict was not tested",
        "The file was skipped or had no named author, so nothing is known of how its verdict holds.",
    ),
    Concern.UNANALYSED: (
        "The file was not fully analysed",
        "It was skipped, or analysed only in part. A compile database often supplies what is missing.",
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
            is_known = rule in entry.known
            key = (entry.location, rule)
            level = Level.ERROR if rule in failed and not is_known else level
            seen[key] += 1
            fingerprint = digest(*map(str, key), seen[key])
            found.append(Alert(rule, title, message, level, entry.location, region, is_known, fingerprint))
    return sorted(found, key=lambda alert: list(Level).index(alert.level))


def _remarks(report: Report, entry: ScannedFile) -> Iterator[tuple[str, str, str, Level, Region | None]]:
    for concern in concerns(report, entry):
        if _needs_no_remark(report, entry, concern):
            continue
        level = Level.NOTE if concern in (Concern.UNTESTED, Concern.UNANALYSED) else Level.WARNING
        if concern is Concern.PASSAGE:
            regions = (Region(passage.line, 1, passage.end_line, 1) for passage in entry.result.passages)
            yield from (
                (concern, EXPLANATIONS[concern][0], claim_words.PASSAGE, level, passage_region)
                for passage_region in regions
            )
        else:
            yield concern, EXPLANATIONS[concern][0], _message(report, entry, concern), level, None
    for finding in entry.result.findings if report.command is Command.SCAN else ():
        if report.commit_model and report.checks_others and finding.rule != IDENTITY.id:
            continue
        region = Region(finding.line, finding.column, finding.end_line, finding.end_column)
        yield (
            finding.rule,
            finding.rule,
            finding.message,
            Level.WARNING if finding.rule == IDENTITY.id else Level.NOTE,
            region,
        )


def _needs_no_remark(report: Report, entry: ScannedFile, concern: Concern) -> bool:
    """A change's summary has these. On a file they would ask for action where none is due."""
    if entry.result.status is Status.SKIPPED:
        return False
    if concern is Concern.UNANALYSED:
        return report.commit_model is not None  # which goes by the text alone
    if entry.new_lines is None:
        return False
    return (
        concern is Concern.UNTESTED or report.thresholds.min_robust is None or entry.new_lines < LEAST_LINES
    )


def _message(report: Report, entry: ScannedFile, which: Concern) -> str:
    file = entry.result
    attack = report.verdict_attack(entry)
    if which is Concern.MISMATCH:
        if any(commit.is_foreign and commit.claimed == file.claimed for commit in report.commits):
            return (
                f"The code that {file.claimed} added is unlike this project's. This is evidence, not proof."
            )
        what = "The code that they added" if report.commit_model else "The style"
        fit = "" if file.claimed_probability is None else f": {claim_words.misfit(file)}"
        return f"{what} does not fit {file.claimed}{fit}. This is evidence, not proof."
    if which is Concern.COPY:
        copies = (copy for copy in report.flagged_copies if file.path in copy.paths)
        return f"{'; '.join(map(claim_words.copy, copies))}."
    if which is Concern.EXPOSED and file.exposure:
        whom = file.exposure.author
        limit = report.thresholds.max_exposure
        return f"Exposure toward {whom} is {file.exposure.score:g} of 100, above the limit of {limit:g}."
    if which in (Concern.FLIPPED, Concern.WEAKENED) and attack:
        return attack_words.attack_sentence(file, attack)
    if which is Concern.UNTESTED:
        reason = file.reason if file.status is Status.SKIPPED else attack.reason if attack else None
        return f"Untested: {reason or 'there is no model'}."
    return (
        f"Possibly disguised. {claim_words.DISGUISED}"
        if which is Concern.DISGUISED
        else f"The file is {file.status}: {file.reason}"
    )
