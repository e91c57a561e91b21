"""Attacks many files, and says for each view which answers held."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from np_core.analysis.analyser import Source, Status, Wanted, analyse
from np_core.analysis.selection import Selection, select
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome, Plan, Task, View, run_tasks
from np_core.attacks.modes import Mode, chosen_mode
from np_core.attacks.search import Ending, Goal
from np_core.attacks.steps import StepTaken, require_limits, steps_taken
from np_core.model.model import Model
from np_core.model.verdicts import verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.judging import FileResult, Judged, ModelSummary, examine
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.system.workers import shared_workers
from np_core.training.model_source import model_for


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
    steps: tuple[StepTaken, ...] = ()  # of the attack that flipped it
    queries: int = 0
    rejected: int = 0
    ending: Ending | None = None
    flipped_at: int | None = None  # the query that first flipped it


@dataclass(frozen=True)
class Attacked:
    outcome: ViewOutcome
    texts: tuple[str, str] | None = None  # of a file that flipped: before and after the moves, laid out alike


@dataclass(frozen=True)
class Effort:
    mode: Mode
    budget: int
    time_limit: float | None = None

    def __post_init__(self) -> None:
        require_limits(self.budget, self.time_limit)


@dataclass(frozen=True)
class FileRobustness:
    path: str
    status: Status
    reason: str | None
    author: str | None  # the verdict beforehand
    seen_in_training: bool
    views: dict[Form, ViewOutcome] = field(default_factory=dict)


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
    robust: float | None  # of the view that gives the verdict
    views: dict[Form, Tally]
    files: tuple[FileRobustness, ...]
    warnings: tuple[str, ...]


def robustness(
    paths: Iterable[Path | str] | Path | str = ".",
    *,
    model: Model | None = None,
    mode: Mode | str = Mode.WIDE,
    budget: int = 200,
    time_limit: float | None = None,
    settings: Settings | None = None,
    progress: Progress | None = None,
) -> Robustness:
    """Try to take each file away from the author that it points to. A model is found as for `scan`."""
    settings, effort = settings or Settings(), Effort(chosen_mode(mode), budget, time_limit)
    selection = select(paths)
    chosen = model_for(selection, settings, progress, model)
    with workers_for(selection, settings):
        found = examine(selection, chosen, settings, progress, with_owners=False)
        attacks = attack_files(found.files, found.model, effort, settings, progress)
    files = [(file.result, outcomes_of(views)) for file, views in zip(found.files, attacks, strict=True)]
    return robustness_of(found.summary, found.forms, effort, files, found.warnings)


def workers_for(selection: Selection, settings: Settings) -> AbstractContextManager[None]:
    return shared_workers(max(min(settings.workers, len(selection.sources) * len(Form)), 1))


def outcomes_of(views: Mapping[Form, Attacked]) -> dict[Form, ViewOutcome]:
    return {form: attacked.outcome for form, attacked in views.items()}


def robustness_of(
    model: ModelSummary | None,
    forms: Sequence[Form],
    effort: Effort,
    attacked: Iterable[tuple[FileResult, dict[Form, ViewOutcome]]],
    warnings: tuple[str, ...],
) -> Robustness:
    files = tuple(
        FileRobustness(file.path, file.status, file.reason, file.author, file.seen_in_training, views)
        for file, views in attacked
    )
    views = {form: tally(file.views[form].result for file in files) for form in forms}
    robust = views[model.form].robust if model else None
    return Robustness(model, effort.mode, effort.budget, effort.time_limit, robust, views, files, warnings)


def attack_files(
    files: Sequence[Judged],
    model: Model | None,
    effort: Effort,
    settings: Settings,
    progress: Progress | None,
) -> list[dict[Form, Attacked]]:
    """Each file against each view."""
    if model is None:
        return [{} for _ in files]
    card, finder = model.card, settings.flag_finder()
    tasks, folds = {}, {}
    for place, file in enumerate(files):
        if file.result.author is not None and file.prediction:
            goal, folds[place] = Goal(card.authors.index(file.result.author)), file.prediction.scorer
            plan = Plan(goal, effort.mode, model.templates, effort.budget, effort.time_limit, settings.seed)
            for form in card.views:
                view = View(form, card.learner, model.scorers[form][folds[place]])
                tasks[place, form] = Task(file.source, finder.flags_for(file.source.path), view, plan)
    attacks = run_tasks(tasks.values(), len(tasks), effort.budget, settings, progress)
    outcomes = dict(zip(tasks, attacks, strict=True))
    done = {key: found for key, found in outcomes.items() if isinstance(found, Outcome)}
    results = [
        (Source(files[place].source.path, encode(found.text)), form, folds[place])
        for (place, form), found in done.items()
    ]
    named = dict(zip(done, names_given(model, results, settings), strict=True))

    def attacked(place: int, form: Form) -> Attacked:
        key = place, form
        outcome = _view_outcome(files[place].result, outcomes.get(key), named.get(key), card.authors)
        return Attacked(outcome, (done[key].printed, done[key].text) if outcome.flipped_at else None)

    return [{form: attacked(place, form) for form in card.views} for place in range(len(files))]


def names_given(
    model: Model, files: Sequence[tuple[Source, Form, int]], settings: Settings
) -> list[str | None]:
    """Whom a view's scorer of this number names for each file. None is "unknown"."""
    wanted = Wanted(tuple(model.card.views), model.card.learner)
    analyses = analyse([source for source, *_ in files], wanted, settings)
    return [
        verdicts(model.card, model.predict(analysis, which), analysis)[form].author
        if analysis.features
        else None
        for analysis, (_, form, which) in zip(analyses, files, strict=True)
    ]


def _view_outcome(
    file: FileResult, outcome: Outcome | Unanalysable | None, named: str | None, authors: Sequence[str]
) -> ViewOutcome:
    if outcome is None:
        return ViewOutcome(
            AttackStatus.UNTESTED, "skipped" if file.status is Status.SKIPPED else "no author was named"
        )
    if isinstance(outcome, Unanalysable):
        return ViewOutcome(AttackStatus.UNTESTED, str(outcome))
    after = authors[int(outcome.after.argmax())]
    if outcome.ending is None:
        return ViewOutcome(AttackStatus.UNTESTED, "this view points to someone else", after, named)
    if not outcome.success and outcome.queries <= 1:
        return ViewOutcome(AttackStatus.UNTESTED, "no move was played", after, named, ending=outcome.ending)
    steps = steps_taken(outcome, authors) if outcome.success else ()
    result = AttackStatus.FLIPPED if outcome.success else AttackStatus.HELD
    search = outcome.queries, outcome.rejected, outcome.ending, outcome.reached_at
    return ViewOutcome(result, None, after, named, steps, *search)


def tally(results: Iterable[AttackStatus]) -> Tally:
    counts = Counter(results)
    held, flipped = counts[AttackStatus.HELD], counts[AttackStatus.FLIPPED]
    return Tally(
        held, flipped, counts[AttackStatus.UNTESTED], held / (held + flipped) if held + flipped else None
    )
