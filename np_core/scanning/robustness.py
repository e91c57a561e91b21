"""Attacks many files, and says what becomes of the answer and of each view."""

from collections.abc import Mapping
from dataclasses import replace

from np_core.analysis.analyser import Source, Status
from np_core.analysis.settings import Settings
from np_core.attacks.aims import goal_for, opponent_for
from np_core.attacks.analysed_attacks import AnalysedAttack, run_analysed
from np_core.attacks.campaign import Plan, Task, steps_taken
from np_core.attacks.goals import Goal
from np_core.attacks.imitated import Imitated
from np_core.attacks.report_parts import VERDICT, Aim, answer_status
from np_core.attacks.rivals import contenders
from np_core.model.model import Model, ModelCard, Prediction
from np_core.model.verdicts import answer, verdicts
from np_core.rewrite.forms import Form
from np_core.scanning.report import Edit, Effort, ScannedFile
from np_core.scanning.results import NO_NAME, AttackStatus, FileResult, ViewOutcome
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress

_POINTS_ELSEWHERE = "this view points to someone else"


def _searched(card: ModelCard, effort: Effort) -> list[Aim]:
    """A form that undoes the mode's moves is only shown the first attack's program."""
    first, *others = effort.aims(card)
    return [first, *(aim for aim in others if aim not in effort.mode.undone_by)]


def with_attacks(
    files: Mapping[int, tuple[Source, ScannedFile]],
    model: Model,
    effort: Effort,
    imitated: Imitated,
    settings: Settings,
    progress: Progress | None,
) -> dict[int, ScannedFile]:
    card = model.card
    finder = settings.flag_finder()
    searched = _searched(card, effort)
    templates = contenders(model)[1]
    limits = effort.budget, effort.time_limit, settings.seed

    def task(source: Source, author: int, scorer: int, aim: Aim) -> Task:
        goal = goal_for(Goal(author, imitated.author), card.weighing if aim == VERDICT else None)
        plan = Plan(goal, effort.mode, templates, *limits, imitated=imitated.texts)
        return Task(source, finder.flags_for(source.path), opponent_for(model, aim, scorer), plan)

    tasks: dict[int, list[Task]] = {}
    for place, (source, file) in files.items():
        if file.result.views.keys() != card.views.keys() or not file.result.author or not file.prediction:
            continue
        author = card.authors.index(file.result.author)
        if author != imitated.author:
            tasks[place] = [task(source, author, file.prediction.scorer, aim) for aim in searched]
    attacks = run_analysed(list(tasks.values()), card.wanted, effort.budget, settings, progress)
    attacked = {}
    for place, found in zip(tasks, attacks, strict=True):
        attacked[place] = _attacked(files[place][1], dict(zip(searched, found, strict=True)), model, effort)
    return {place: attacked.get(place) or _untested(file, card, effort) for place, (_, file) in files.items()}


def _attacked(
    file: ScannedFile, attacks: Mapping[Aim, AnalysedAttack | Unanalysable], model: Model, effort: Effort
) -> ScannedFile:
    assert file.prediction
    aims = effort.aims(model.card)
    predictions: dict[Aim, Prediction] = {}
    results: dict[str, ViewOutcome] = {}
    edits: dict[str, Edit] = {}
    for aim in aims:
        searched = aim if aim in attacks else aims[0]
        attack = attacks[searched]
        if isinstance(attack, Unanalysable):
            results[aim] = ViewOutcome(AttackStatus.UNTESTED, str(attack))
            continue
        if attack.analysis.features.keys() != model.card.views.keys():
            results[aim] = ViewOutcome(AttackStatus.UNTESTED, attack.analysis.overall_reason)
            continue
        if searched not in predictions:
            predictions[searched] = model.predict(attack.analysis, file.prediction.scorer)
        results[aim] = _result(file, aim, attack, predictions[searched], model, is_own=searched == aim)
        if searched == aim and results[aim].is_changed:
            edits[aim] = Edit(attack.outcome.original, attack.outcome.text)
    return replace(file, attacks=results, edits=edits)


def _untested(file: ScannedFile, card: ModelCard, effort: Effort) -> ScannedFile:
    result = ViewOutcome(AttackStatus.UNTESTED, _why_untested(file.result, card))
    return replace(file, attacks=dict.fromkeys(effort.aims(card), result))


def _why_untested(file: FileResult, card: ModelCard) -> str:
    if file.views and file.views.keys() != card.views.keys():
        return "one of its views is missing"
    if file.author:
        return "it is named as the imitated author's already"
    return "skipped" if file.status is Status.SKIPPED else NO_NAME


def _result(
    file: ScannedFile, aim: Aim, attack: AnalysedAttack, prediction: Prediction, model: Model, is_own: bool
) -> ViewOutcome:
    """`is_own` is false where the outcome is that of an attack on something else."""
    outcome, analysis = attack
    card = model.card
    authors = contenders(model)[0]
    author = file.result.author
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
        steps_taken(outcome, authors) if is_flipped or given.author != author else (),
        outcome.queries if is_own else 0,
        outcome.rejected if is_own else 0,
        outcome.ending,
        (outcome.reached_at or outcome.queries) if is_flipped else None,
        answer_status(author, given.author),
        given.author,
        given.candidates[0] if given.candidates else None,
        prediction.possibly_disguised,
    )
