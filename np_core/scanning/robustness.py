"""Attacks many files, and says for each view which answers held."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from np_core.analysis.analyser import Source, Status, analyse
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.rivals import contenders, view_of
from np_core.attacks.search import Goal
from np_core.attacks.steps import steps_taken
from np_core.model.model import Model
from np_core.model.verdicts import verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.report import Effort, Exhibit, ScannedFile
from np_core.scanning.results import AttackStatus, FileResult, ViewOutcome
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import encode


def with_attacks(
    files: Mapping[int, tuple[Source, ScannedFile]],
    model: Model,
    effort: Effort,
    settings: Settings,
    progress: Progress | None,
) -> dict[int, ScannedFile]:
    """Each file against each view."""
    card, finder = model.card, settings.flag_finder()
    (authors, templates), tasks, folds = contenders(model), {}, {}
    for place, (source, file) in files.items():
        if file.result.author is not None and file.prediction:
            goal, folds[place] = Goal(card.authors.index(file.result.author)), file.prediction.scorer
            plan = Plan(goal, effort.mode, templates, effort.budget, effort.time_limit, settings.seed)
            for form in card.views:
                view = view_of(model, form, folds[place])
                tasks[place, form] = Task(source, finder.flags_for(source.path), view, plan)
    attacks = run_tasks(tasks.values(), len(tasks), effort.budget, settings, progress)
    outcomes = dict(zip(tasks, attacks, strict=True))
    done = {key: found for key, found in outcomes.items() if isinstance(found, Outcome)}
    results = [
        (Source(files[place][0].path, encode(found.text)), form, folds[place])
        for (place, form), found in done.items()
    ]
    named = dict(zip(done, names_given(model, results, settings), strict=True))

    def attacked(place: int, file: ScannedFile) -> ScannedFile:
        views = {
            form: _view_outcome(file.result, outcomes.get((place, form)), named.get((place, form)), authors)
            for form in card.views
        }
        flips = {form: done[place, form] for form, view in views.items() if view.flipped_at}
        return replace(file, attacks=views, exhibit=file.exhibit and _with_flips(file.exhibit, flips))

    return {place: attacked(place, file) for place, (_, file) in files.items()}


def _with_flips(exhibit: Exhibit, flips: Mapping[Form, Outcome]) -> Exhibit:
    """Where reprinting alone flipped it, the change is to the file as written."""
    texts = {form: (it.printed if it.moves else exhibit.text, it.text) for form, it in flips.items()}
    return replace(exhibit, attacked=texts)


def names_given(
    model: Model, files: Sequence[tuple[Source, Form, int]], settings: Settings
) -> list[str | None]:
    """Whom a view's scorer of this number names for each file. None is "unknown"."""
    analyses = analyse([source for source, *_ in files], model.card.wanted, settings)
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
