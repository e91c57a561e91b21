"""What `scan` and `robustness` give their callers. These fields are the JSON."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from np_core.analysis.analyser import Status
from np_core.analysis.settings import Labels
from np_core.attacks.modes import Mode
from np_core.attacks.report_parts import AnswerStatus, Ending, StepTaken
from np_core.exposure.findings import Exposure, Finding
from np_core.model.evidence.cohorts import Cohort
from np_core.model.model import ModelCard
from np_core.model.verdicts import Basis, Candidate, Verdict
from np_core.publishing.results import Identity, ProjectStyle, SharedCode
from np_core.rewrite.forms import Form
from np_core.scanning.claims import Check, Claim
from np_core.scanning.function_verdicts import FunctionResult

UNCOMMITTED = "uncommitted"
NO_NAME = "no author was named"
BY_A_BOT = "its author is a bot"
MERGING = "a merge, rebase or cherry-pick is under way, so it may be anyone's"
NOT_THEIRS = (BY_A_BOT, MERGING)  # why a commit's code is not held against its author
DISGUISED_NOTE = "possibly disguised: its surface and its structure disagree"
OLD_EXPOSURE_NOTE = "the changed lines add nothing to its exposure"
ONLY_FILE_NOTE = "it has no exposure, since the model has no other file of its author to link it to"


@dataclass(frozen=True)
class Passage:
    line: int
    end_line: int


@dataclass(frozen=True)
class FileResult:
    path: str
    status: Status
    reason: str | None
    author: str | None = None
    candidates: tuple[Candidate, ...] = ()
    views: dict[Form, Verdict] = field(default_factory=dict)
    seen_in_training: bool = False
    possibly_disguised: bool = False
    claimed: str | None = None
    check: Check | None = None
    notes: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    exposure: Exposure | None = None
    claimed_probability: float | None = None
    rank: int | None = None  # among the mismatches, the least likely claim first
    functions: tuple[FunctionResult, ...] = ()
    rests_on: Basis | None = None
    shortlist: tuple[str, ...] | None = None  # the likeliest first; None if `strict` did not judge the file
    passages: tuple[Passage, ...] = ()  # that are unlike the claimed author and the rest of the file
    judged_with: tuple[str, ...] = ()  # the other files of its program
    cohort: Cohort | None = None  # whose work its scores were set against


class Likeness(StrEnum):
    """The view in which two files are most alike."""

    IDENTICAL = "identical"
    WRITTEN = "written"  # the same tokens in the same order, names aside
    ODDITIES = "oddities"  # the same rare names, strings, comments and spacing
    STRUCTURE = "structure"  # the same `strict` form, though they are written differently


@dataclass(frozen=True)
class Copy:
    paths: tuple[str, str]
    share: float  # of the smaller file's own code
    claimed: tuple[str | None, str | None]
    is_identical: bool = False
    is_of_past_work: bool = False  # then the second path is below the model's source
    is_of_known: bool = False  # then the second path is one of the known solutions
    kind: Likeness = Likeness.STRUCTURE
    is_flagged: bool = True  # or else chance could give it, and only `min_share` lists it

    @property
    def handed_in(self) -> tuple[str, ...]:
        """Those of the paths that are among the scanned files."""
        return self.paths[:1] if self.is_of_past_work or self.is_of_known else self.paths


@dataclass(frozen=True)
class Group:
    """The files of three people or more that flagged copies join."""

    paths: tuple[str, ...]
    claimed: tuple[str | None, ...]  # for each


@dataclass(frozen=True)
class CommitResult:
    commit: str | None  # None for what is not committed yet
    claimed: str
    check: Check
    subject: str = ""
    lines: int = 0  # of new code
    paths: tuple[str, ...] = ()  # that gain it
    reason: str | None = None  # why the check is inconclusive
    is_tested: bool = False
    author: str | None = None
    best_candidate: str | None = None
    co_authors: tuple[str, ...] = ()
    is_newcomer: bool = False
    is_doubted: bool = False  # short of a mismatch, for the reason given
    passed_over: tuple[str, ...] = ()  # the generated and vendored files that it adds to
    is_foreign: bool = False  # a mismatch with the whole project, and not only with its author
    fitting: tuple[str, ...] = ()  # the files of a mismatch that its other files are the cause of


@dataclass(frozen=True)
class CommitModelSummary:
    authors: int
    commits: int
    tested: int  # each by a model of those before it
    accuracy: float | None
    main_author_share: float
    names_no_one: bool


@dataclass(frozen=True)
class Regular:
    """How one person's commits fared, each with a model of those before it."""

    name: str
    tested: int
    found: int  # of those, the commits for which they were the best candidate
    taken_for: int  # other people's commits for which they were
    is_user: bool


@dataclass(frozen=True)
class HistoryOverview:
    model: CommitModelSummary
    regulars: tuple[Regular, ...]
    foreign: tuple[CommitResult, ...]


@dataclass(frozen=True)
class ModelSummary:
    labels: Labels
    authors: int
    files: int
    form: Form  # the view that gives the verdict, or with `joint` the one for single functions
    accuracy: float | None  # the verdict's; None if no file could be tested against a rival
    main_author_share: float
    name_above: float
    stale: bool
    joint: bool = False  # whether all views give the verdict together, rather than `form` alone
    guarded: bool = False  # whether that verdict discounts what is easy to forge
    on_later_work: bool = False  # whether that is what the accuracy is of, rather than a random split
    names_no_one: bool = False  # since it does no better there than guessing
    is_estimate: bool = False  # whether the accuracy is lowered for a later homework or another project
    on_this_class: bool = False  # whether it is that of the class's new work, by the claimed authors


@dataclass(frozen=True)
class Scan:
    model: ModelSummary | None
    files: tuple[FileResult, ...]
    warnings: tuple[str, ...]
    claims: tuple[Claim, ...] = ()
    copies: tuple[Copy, ...] = ()
    commits: tuple[CommitResult, ...] = ()
    commit_model: CommitModelSummary | None = None
    matching: str | None = None  # how files were matched to students
    groups: tuple[Group, ...] = ()
    identities: tuple[Identity, ...] = ()
    shared_code: tuple[SharedCode, ...] = ()  # with the user's other projects
    style: ProjectStyle | None = None
    history: HistoryOverview | None = None  # of a repository, where no change is checked


def only_together(commits: Sequence[CommitResult], claims: Sequence[Claim]) -> set[str]:
    """The people whose commits are a mismatch when taken together, though none is alone."""
    singly = {commit.claimed for commit in commits if commit.check is Check.MISMATCH}
    together = {claim.claimed for claim in claims if claim.check is Check.MISMATCH}
    return together & {commit.claimed for commit in commits} - singly


def summarize(card: ModelCard) -> ModelSummary:
    later = card.later_work if card.later_work and card.later_work.is_tested else None
    return ModelSummary(
        card.labels,
        len(card.authors),
        card.files,
        card.verdict,
        (later or card.answer).accuracy,
        (later or card).main_author_share,
        card.answer.name_above,
        card.is_stale,
        card.joint is not None,
        card.answer.guard is not None,
        later is not None,
        card.is_no_better_than_guessing,
        card.answer.is_for_new_subjects,
    )


class AttackStatus(StrEnum):
    HELD = "held"
    FLIPPED = "flipped"
    UNTESTED = "untested"


@dataclass(frozen=True)
class ViewOutcome:
    result: AttackStatus
    reason: str | None = None  # why it is untested
    after: str | None = None  # the best candidate
    named: str | None = None  # that candidate, unless a scan would now answer "unknown"
    steps: tuple[StepTaken, ...] = ()  # of the edit that changed the answer
    queries: int = 0
    rejected: int = 0
    ending: Ending | None = None
    flipped_at: int | None = None  # the query that first flipped it
    # The rest is what `scan` says of the attack's last program.
    outcome: AnswerStatus = AnswerStatus.UNTESTED
    answer: str | None = None
    best: Candidate | None = None
    possibly_disguised: bool = False
    # Where no one was named: the committer whose link to the added code was attacked instead.
    linked_to: str | None = None

    @property
    def is_changed(self) -> bool:
        has_lost_name = self.outcome in (AnswerStatus.UNKNOWN, AnswerStatus.OTHER)
        return has_lost_name or self.result is AttackStatus.FLIPPED


@dataclass(frozen=True)
class FileRobustness:
    path: str
    status: Status
    reason: str | None
    outcome: AnswerStatus
    author: str | None  # the verdict beforehand
    seen_in_training: bool
    verdict: ViewOutcome | None  # the attack whose result counts
    views: dict[Form, ViewOutcome]
    diff: str | None = None  # of the edit that changed its answer, against the file as written


@dataclass(frozen=True)
class Tally:
    held: int
    flipped: int
    untested: int
    robust: float | None  # the share of the tested files that held


@dataclass(frozen=True)
class Robustness:
    model: ModelSummary | None
    mode: Mode
    budget: int
    time_limit: float | None
    outcomes: dict[AnswerStatus, int]
    robust: float | None  # the share of the tested files whose `verdict` held
    views: dict[Form, Tally]
    files: tuple[FileRobustness, ...]
    warnings: tuple[str, ...]


def tally(results: Iterable[AttackStatus]) -> Tally:
    counts = Counter(results)
    held = counts[AttackStatus.HELD]
    flipped = counts[AttackStatus.FLIPPED]
    return Tally(
        held, flipped, counts[AttackStatus.UNTESTED], held / (held + flipped) if held + flipped else None
    )
