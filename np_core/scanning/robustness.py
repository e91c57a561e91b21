"""Attacks many files, and says what becomes of the answer and of each view."""

from collections.abc import Mapping
from dataclasses import replace

from np_core.analysis.analyser import Analysis, Source, Status, analyse
from np_core.analysis.settings import Settings
from np_core.attacks.aims import VERDICT, Aim, chosen_aim, goal_for, opponent_for
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.goals import Goal
from np_core.attacks.imitated import Imitated
from np_core.attacks.rivals import contenders
from np_core.attacks.steps import answer_status, steps_taken
from np_core.model.model import Model, ModelCard
from np_core.model.verdicts import answer, verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.exhibits import Exhibit
from np_core.scanning.report import Effort, ScannedFile
from np_core.scanning.results import NO_NAME, AttackStatus, FileResult, ViewOutcome
from np_core.system.progress import Progress
from np_core.system.text import encode

_POINTS_ELSEWHERE = "this view points to someone else"


def aims_of(card: ModelCard, effort: Effort) -> tuple[Aim, ...]:
    """The one whose result counts comes first."""
    first = chosen_aim(card, effort.form)
    return (first,) if effort.form else (first, *(form for form in card.views if form != first))


def _searched(card: ModelCard, effort: Effort) -> list[Aim]:
    """A form that undoes the mode's moves is only shown the first attack's program."""
    first, *others = aims_of(card, effort)
    return [first, *(aim for aim in others if aim not in effort.mode.undone_by)]


def with_attacks(
    files: Mapping[int, tuple[Source, ScannedFile]],
    model: Model,
    effort: Effort,
    imitated: Imitated,
    settings: Settings,
    progress: Progress | None,
) -> dict[int, ScannedFile]:
    card, finder, tasks = model.card, settings.flag_finder(), {}
    for place, (source, file) in files.items():
        if file.result.views.keys() != card.views.keys():
            continue
        author = card.authors.index(file.result.author) if file.result.author else None
        for aim in (
            _searched(card, effort) if author not in (None, imitated.author) and file.prediction else ()
        ):
            assert author is not None and file.prediction
            goal = goal_for(Goal(author, imitated.author), card.weighing if aim == VERDICT else None)
            limits = effort.budget, effort.time_limit, settings.seed
            plan = Plan(goal, effort.mode, contenders(model)[1], *limits, imitated=imitated.texts)
            opponent = opponent_for(model, aim, file.prediction.scorer)
            tasks[place, aim] = Task(source, finder.flags_for(source.path), opponent, plan)
    attacks = run_tasks(tasks.values(), len(tasks), effort.budget, settings, progress)
    outcomes = dict(zip(tasks, attacks, strict=True))
    done = {key: found for key, found in outcomes.items() if isinstance(found, Outcome)}
    programs = [Source(files[place][0].path, encode(found.text)) for (place, _), found in done.items()]
    analyses = dict(zip(done, analyse(programs, card.wanted, settings), strict=True))

    def attacked(place: int, file: ScannedFile) -> ScannedFile:
        aims, results = aims_of(card, effort), dict[str, ViewOutcome]()
        for aim in aims:
            key = place, aim if aim in _searched(card, effort) else aims[0]
            found = outcomes.get(key)
            if isinstance(found, Outcome) and analyses[key].features.keys() == card.views.keys():
                results[aim] = _result(file, aim, found, analyses[key], model, is_own=key[1] == aim)
            else:
                reason = (
                    analyses[key].overall_reason
                    if key in analyses
                    else found or _why_untested(file.result, card)
                )
                results[aim] = ViewOutcome(AttackStatus.UNTESTED, str(reason))
        flips = {aim: done[place, aim] for aim in aims if (place, aim) in done and results[aim].flipped_at}
        return replace(file, attacks=results, exhibit=file.exhibit and _with_flips(file.exhibit, flips))

    return {place: attacked(place, file) for place, (_, file) in files.items()}


def _why_untested(file: FileResult, card: ModelCard) -> str:
    if file.views and file.views.keys() != card.views.keys():
        return "one of its views is missing"
    if file.author:
        return "it is named as the imitated author's already"
    return "skipped" if file.status is Status.SKIPPED else NO_NAME


def _with_flips(exhibit: Exhibit, flips: Mapping[Aim, Outcome]) -> Exhibit:
    """Where reprinting alone flipped it, the change is to the file as written."""
    texts = {str(aim): (it.printed if it.moves else exhibit.text, it.text) for aim, it in flips.items()}
    return replace(exhibit, attacked=texts)


def _result(
    file: ScannedFile, aim: Aim, outcome: Outcome, analysis: Analysis, model: Model, is_own: bool
) -> ViewOutcome:
    """`is_own` is false where the outcome is that of an attack on something else."""
    assert file.prediction
    card, authors, author = model.card, contenders(model)[0], file.result.author
    prediction = model.predict(analysis, file.prediction.scorer)
    given = answer(card, prediction, analysis)
    own = verdicts(card, prediction, analysis)[aim] if isinstance(aim, Form) else given
    after = authors[int(outcome.after.argmax())] if is_own else own.candidates[0].author
    untested = ViewOutcome(AttackStatus.UNTESTED, None, after, own.author)
    was_elsewhere = isinstance(aim, Form) and file.result.views[aim].candidates[0].author != author
    if outcome.ending is None or was_elsewhere:
        return replace(untested, reason=_POINTS_ELSEWHERE)
    if not outcome.success and outcome.queries <= 1:
        return replace(untested, reason="no move was played", ending=outcome.ending)
    is_flipped = after != author
    return ViewOutcome(
        AttackStatus.FLIPPED if is_flipped else AttackStatus.HELD,
        None,
        after,
        own.author,
        steps_taken(outcome, authors) if is_flipped else (),
        outcome.queries * is_own,
        outcome.rejected * is_own,
        outcome.ending,
        (outcome.reached_at or outcome.queries) if is_flipped else None,
        answer_status(author, given.author),
        given.author,
        given.candidates[0] if given.candidates else None,
        prediction.possibly_disguised,
    )
