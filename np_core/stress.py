"""Attacks many files, and says for each view which answers held."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from np_core.adversary.campaign import Outcome, Plan, Task, View, run_tasks
from np_core.adversary.modes import Mode, chosen_mode
from np_core.adversary.report import StepTaken, require_limits, steps_taken
from np_core.adversary.search import Ending, Goal
from np_core.analysis import Source, Status
from np_core.errors import Unanalysable
from np_core.files import as_paths, require_sources
from np_core.forms import Form
from np_core.learn.model import Model
from np_core.learn.samples import Progress
from np_core.model_source import choose_model, given_model
from np_core.scanning import FileResult, ModelSummary, analyses_of, judge, summarize
from np_core.settings import Settings


class Result(StrEnum):
    HELD = "held"
    FLIPPED = "flipped"
    UNTESTED = "untested"


@dataclass(frozen=True)
class ViewOutcome:
    result: Result
    reason: str | None = None  # why it is untested
    after: str | None = None
    steps: tuple[StepTaken, ...] = ()  # of the attack that flipped it
    queries: int = 0
    rejected: int = 0
    ending: Ending | None = None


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
    settings, mode, named = settings or Settings(), chosen_mode(mode), as_paths(paths)
    require_limits(budget, time_limit)
    files = require_sources(named)
    chosen = given_model(model) if model else choose_model(named[0], settings, progress)
    model = chosen.model
    analyses = analyses_of(files, chosen, settings, progress)
    scanned = [
        judge(file.as_posix(), analysis, model) for file, analysis in zip(files, analyses, strict=True)
    ]
    if model is None:
        untested = tuple(
            FileRobustness(found.path, found.status, found.reason, None, False) for found in scanned
        )
        return Robustness(None, mode, budget, time_limit, None, {}, untested, chosen.warnings)
    card, finder = model.card, settings.flag_finder()
    tasks = {}
    for file, analysis, found in zip(files, analyses, scanned, strict=True):
        if found.author is not None:
            plan = Plan(
                Goal(card.authors.index(found.author)),
                mode,
                model.templates,
                budget,
                time_limit,
                settings.seed,
            )
            fold = model.predict(analysis).scorer
            for form in card.views:
                view = View(form, card.learner, model.scorers[form][fold])
                tasks[found.path, form] = Task(Source(file), finder.flags_for(file), view, plan)
    outcomes = dict(
        zip(tasks, run_tasks(tasks.values(), len(tasks), budget, settings, progress), strict=True)
    )
    results = tuple(
        FileRobustness(
            found.path,
            found.status,
            found.reason,
            found.author,
            found.seen_in_training,
            {
                form: _view_outcome(found, outcomes.get((found.path, form)), card.authors)
                for form in card.views
            },
        )
        for found in scanned
    )
    views = {form: _tally(Counter(file.views[form].result for file in results)) for form in card.views}
    return Robustness(
        summarize(card), mode, budget, time_limit, views[card.verdict].robust, views, results, chosen.warnings
    )


def _view_outcome(
    file: FileResult, outcome: Outcome | Unanalysable | None, authors: Sequence[str]
) -> ViewOutcome:
    if outcome is None:
        return ViewOutcome(
            Result.UNTESTED, "skipped" if file.status is Status.SKIPPED else "no author was named"
        )
    if isinstance(outcome, Unanalysable):
        return ViewOutcome(Result.UNTESTED, str(outcome))
    after = authors[int(outcome.after.argmax())]
    if outcome.ending is None:
        return ViewOutcome(Result.UNTESTED, "this view names someone else", after)
    if not outcome.success and outcome.queries <= 1:
        return ViewOutcome(Result.UNTESTED, "no move was played", after, ending=outcome.ending)
    steps = steps_taken(outcome, authors) if outcome.success else ()
    result = Result.FLIPPED if outcome.success else Result.HELD
    return ViewOutcome(result, None, after, steps, outcome.queries, outcome.rejected, outcome.ending)


def _tally(counts: Counter[Result]) -> Tally:
    held, flipped = counts[Result.HELD], counts[Result.FLIPPED]
    return Tally(held, flipped, counts[Result.UNTESTED], held / (held + flipped) if held + flipped else None)
