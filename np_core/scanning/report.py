"""The one report of `scan` and `robustness`, which thresholds judge and every format shows."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from np_core.analysis.analyser import Status
from np_core.analysis.landmarks import Landmarks
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import Aim, AnswerStatus, chosen_aim, require_limits
from np_core.exposure.findings import LocatedFinding
from np_core.features.as_written import Wording
from np_core.model.model import ModelCard, Prediction
from np_core.publishing.results import Disclosure
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check, Claim, Evidence
from np_core.scanning.exhibits import CopyExhibit, Exhibit
from np_core.scanning.results import (
    CommitModelSummary,
    CommitResult,
    Copy,
    FileResult,
    FileRobustness,
    Group,
    HistoryOverview,
    ModelSummary,
    Robustness,
    Scan,
    Tally,
    ViewOutcome,
    tally,
)
from np_core.system.diffs import unified_diff


class Command(StrEnum):
    SCAN = "scan"
    ROBUSTNESS = "robustness"


class Concern(StrEnum):
    """What can be wrong with a whole file. A habit is wrong only with some of it."""

    MISMATCH = "author-mismatch"
    PASSAGE = "unlike-passage"
    COPY = "copied-code"
    DISGUISED = "possibly-disguised"
    EXPOSED = "high-exposure"
    FLIPPED = "verdict-flipped"
    WEAKENED = "verdict-weakened"
    UNTESTED = "verdict-untested"
    UNANALYSED = "not-analysed"
    UNCHECKED = "nobody-checked"  # of a whole class


class Doubt(NamedTuple):
    """Of a stretch of lines. Above 0 in few honest files."""

    line: int
    end_line: int
    is_function: bool
    doubt: float


class Edit(NamedTuple):
    """What an attack made of a file."""

    before: str
    after: str

    def diff(self, path: str) -> str:
        return unified_diff(path, self.before, self.after, "attacked")


@dataclass(frozen=True)
class ScannedFile:
    """All that is known of one file. Every front end shows a file from this."""

    result: FileResult
    file: Path
    location: str  # from the top of the repository, as CI services want it
    content: str  # a digest
    findings: tuple[LocatedFinding, ...] = ()  # with all their places and fixes, for the editor alone
    prediction: Prediction | None = None
    evidence: Evidence | None = None  # for the claim, if there is one
    attacks: dict[str, ViewOutcome] = field(default_factory=dict)  # by `Aim`, which msgspec cannot read
    edits: dict[str, Edit] = field(default_factory=dict)  # of the attacks that changed something
    exhibit: Exhibit | None = None
    known: frozenset[str] = frozenset()  # the concerns and habits that the baseline has already
    judged_as: str | None = None  # the program or commit that its check is of, if not the file alone
    doubts: tuple[Doubt, ...] = ()
    landmarks: Landmarks | None = None
    wording: Wording | None = None
    starter_lines: tuple[int, ...] = ()  # that much of the class has, and that no check counts
    new_lines: int | None = None  # of code, if the link from those to their committer was to be attacked


class Unread(NamedTuple):
    name: Path
    student: str | None
    reason: str


class Copies(NamedTuple):
    found: tuple[Copy, ...] = ()  # the most alike first
    shared_files: tuple[str, ...] = ()
    exhibits: tuple[CopyExhibit, ...] = ()
    groups: tuple[Group, ...] = ()


@dataclass(frozen=True)
class HeldOutAccuracy:
    """How the model did on training files that were kept from it."""

    authors: tuple[str, ...]
    accuracy: dict[Form, float | None]
    confusion: tuple[tuple[int, int, int], ...]  # the writer, the best candidate, and how many files


@dataclass(frozen=True)
class Effort:
    mode: Mode
    budget: int
    time_limit: float | None = None
    form: Form | None = None  # the one view to attack
    imitate: Path | None = None

    def __post_init__(self) -> None:
        require_limits(self.budget, self.time_limit)

    def aims(self, card: ModelCard) -> tuple[Aim, ...]:
        """The one whose result counts comes first."""
        first = chosen_aim(card, self.form)
        return (first,) if self.form else (first, *(form for form in card.views if form != first))


@dataclass(frozen=True)
class Thresholds:
    max_mismatches: int | None = None
    max_exposure: float | None = None
    min_robust: float | None = None


@dataclass(frozen=True)
class Report:
    command: Command
    model: ModelSummary | None
    held_out: HeldOutAccuracy | None
    entries: tuple[ScannedFile, ...]
    claims: tuple[Claim, ...] = ()
    effort: Effort | None = None
    thresholds: Thresholds = Thresholds()
    warnings: tuple[str, ...] = ()
    people: tuple[str, ...] = ()  # everyone whose name is known, in the model or not
    aims: tuple[Aim, ...] = ()  # of the attacks; the one whose result counts comes first
    for_hook: bool = False
    lists_functions: bool = False  # in the formats that are read from top to bottom
    has_baseline: bool = False
    is_pseudonymized: bool = False
    secret: bytes = field(default=b"", repr=False)  # known only to those who have the model
    copies: tuple[Copy, ...] = ()
    groups: tuple[Group, ...] = ()
    shared_files: tuple[str, ...] = ()  # a sentence on each that most of the class handed in
    copy_exhibits: tuple[CopyExhibit, ...] = ()  # one for each, or none
    commits: tuple[CommitResult, ...] = ()
    commit_model: CommitModelSummary | None = None
    matching: str | None = None
    is_class: bool = False  # whether the claims are students'
    seeks_copies: bool = False
    spellings: dict[str, tuple[str, ...]] = field(default_factory=dict)  # people's other names and numbers
    lists_all: bool = False  # in the text format, rather than only what needs action
    weakness: str | None = None  # why a class cannot be checked well
    history: HistoryOverview | None = None
    disclosure: Disclosure = field(default_factory=Disclosure)

    @property
    def forms(self) -> tuple[Form, ...]:
        return tuple(self.held_out.accuracy) if self.held_out else ()

    @property
    def normal_form(self) -> Form:
        return shown_form(self.model.form if self.model else None)

    @property
    def pools_files(self) -> bool:
        return any(claim.files > 1 for claim in self.claims)

    @cached_property
    def flagged_copies(self) -> tuple[Copy, ...]:
        return tuple(copy for copy in self.copies if copy.is_flagged)

    @cached_property
    def copied_paths(self) -> frozenset[str]:
        return frozenset(path for copy in self.flagged_copies for path in copy.handed_in)

    @property
    def checks_others(self) -> bool:
        """Says whether it is of other people's work, where the reader's own exposure is beside the point."""
        is_asked = self.lists_all or self.for_hook or self.thresholds.max_exposure is not None
        return (self.is_class or self.commit_model is not None) and not is_asked

    def verdict_attack(self, entry: ScannedFile) -> ViewOutcome | None:
        return entry.attacks.get(self.aims[0]) if self.aims else None

    def by_urgency(self) -> list[ScannedFile]:
        """Mismatches by rank, then the other files that deserve a look, then the rest as they came."""

        def urgency(entry: ScannedFile) -> tuple[object, ...]:
            file = entry.result
            attack = self.verdict_attack(entry)
            is_flipped = self.command is Command.ROBUSTNESS and attack and attack.flipped_at
            is_misnamed = is_flipped and attack and attack.outcome is AnswerStatus.OTHER
            doubts = (
                is_misnamed,
                is_flipped,
                file.passages,
                file.possibly_disguised,
                file.check is Check.INCONCLUSIVE,
            )
            return (
                not file.rank,
                file.rank or 0,
                file.status is Status.SKIPPED,
                *(not doubt for doubt in doubts),
            )

        return sorted(self.entries, key=urgency)

    def as_scan(self) -> Scan:
        warnings = (self.weakness, *self.warnings) if self.weakness else self.warnings
        return Scan(
            self.model,
            tuple(entry.result for entry in self.entries),
            warnings,
            self.claims,
            self.copies,
            self.commits,
            self.commit_model,
            self.matching,
            self.groups,
            self.disclosure.identities,
            self.disclosure.shared_code,
            self.disclosure.style,
            self.history,
        )

    def as_robustness(self) -> Robustness:
        """Of a scan, only the files that were sampled for attack."""
        assert self.effort
        files = tuple(self._attacked(entry) for entry in self.entries if entry.attacks or not self.model)
        counts = Counter(file.outcome for file in files)
        return Robustness(
            self.model,
            self.effort.mode,
            self.effort.budget,
            self.effort.time_limit,
            {status: counts[status] for status in AnswerStatus},
            self.tally_of(self.aims[0]).robust if self.aims else None,
            {aim: self.tally_of(aim) for aim in self.aims if isinstance(aim, Form)},
            files,
            self.warnings,
        )

    def tally_of(self, aim: Aim) -> Tally:
        return tally(entry.attacks[aim].result for entry in self.entries if entry.attacks)

    def _attacked(self, entry: ScannedFile) -> FileRobustness:
        file = entry.result
        attack = self.verdict_attack(entry)
        views = {aim: found for aim, found in entry.attacks.items() if isinstance(aim, Form)}
        outcome = attack.outcome if attack else AnswerStatus.UNTESTED
        edit = self.verdict_edit(entry)
        diff = edit.diff(file.path) if edit else None
        return FileRobustness(
            file.path,
            file.status,
            file.reason,
            outcome,
            file.author,
            file.seen_in_training,
            attack,
            views,
            diff,
        )

    def verdict_edit(self, entry: ScannedFile) -> Edit | None:
        return entry.edits.get(self.aims[0]) if self.aims else None


def shown_form(verdict: Form | None) -> Form:
    return Form.STRICT if verdict is Form.STRICT else Form.STANDARD
