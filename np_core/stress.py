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
from np_core.analysis import Source, Status, Wanted, analyse
from np_core.errors import Unanalysable
from np_core.files import as_paths, require_sources
from np_core.forms import Form
from np_core.learn.model import Model
from np_core.learn.samples import Progress
from np_core.model_source import choose_model, given_model
from np_core.scanning import FileResult, ModelSummary, analyses_of, judge, summarize, verdicts
from np_core.settings import Settings
from np_core.text import encode


class Result(StrEnum):
    HELD = "held"
    FLIPPED = "flipped"
    UNTESTED = "untested"


@dataclass(frozen=True)
class ViewOutcome:
    result: Result
    reason: str | None = None  # why it is untested
    after: str | None = None  # the best candidate
    named: str | None = None  # that candidate, unless a scan would now answer "unknown"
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
    settings, mode, paths = settings or Settings(), chosen_mode(mode), as_paths(paths)
    require_limits(budget, time_limit)
    files = require_sources(paths)
    chosen = given_model(model) if model else choose_model(paths[0], settings, progress)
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
    tasks, folds = {}, {}
    for file, analysis, found in zip(files, analyses, scanned, strict=True):
        if found.author is not None:
            goal, folds[file] = Goal(card.authors.index(found.author)), model.predict(analysis).scorer
            plan = Plan(goal, mode, model.templates, budget, time_limit, settings.seed)
            for form in card.views:
                view = View(form, card.learner, model.scorers[form][folds[file]])
                tasks[file, form] = Task(Source(file), finder.flags_for(file), view, plan)
    attacks = run_tasks(tasks.values(), len(tasks), budget, settings, progress)
    outcomes = dict(zip(tasks, attacks, strict=True))
    done = {key: found for key, found in outcomes.items() if isinstance(found, Outcome)}
    attacked = [(Source(file, encode(found.text)), form, folds[file]) for (file, form), found in done.items()]
    named = dict(zip(done, names_given(model, attacked, settings), strict=True))

    def of_file(file: Path, found: FileResult) -> FileRobustness:
        views = {
            form: _view_outcome(found, outcomes.get((file, form)), named.get((file, form)), card.authors)
            for form in card.views
        }
        return FileRobustness(
            found.path, found.status, found.reason, found.author, found.seen_in_training, views
        )

    results = tuple(map(of_file, files, scanned))
    views = {form: _tally(Counter(file.views[form].result for file in results)) for form in card.views}
    return Robustness(
        summarize(card), mode, budget, time_limit, views[card.verdict].robust, views, results, chosen.warnings
    )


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
            Result.UNTESTED, "skipped" if file.status is Status.SKIPPED else "no author was named"
        )
    if isinstance(outcome, Unanalysable):
        return ViewOutcome(Result.UNTESTED, str(outcome))
    after = authors[int(outcome.after.argmax())]
    if outcome.ending is None:
        return ViewOutcome(Result.UNTESTED, "this view points to someone else", after, named)
    if not outcome.success and outcome.queries <= 1:
        return ViewOutcome(Result.UNTESTED, "no move was played", after, named, ending=outcome.ending)
    steps = steps_taken(outcome, authors) if outcome.success else ()
    result = Result.FLIPPED if outcome.success else Result.HELD
    return ViewOutcome(result, None, after, named, steps, outcome.queries, outcome.rejected, outcome.ending)


def _tally(counts: Counter[Result]) -> Tally:
    held, flipped = counts[Result.HELD], counts[Result.FLIPPED]
    return Tally(held, flipped, counts[Result.UNTESTED], held / (held + flipped) if held + flipped else None)
