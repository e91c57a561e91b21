"""Attacks one file, against one of our models or anyone else's."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from np_core.analysis.analyser import Analysis, Source, Status, analyse_parsed, explained_failures
from np_core.analysis.settings import Settings
from np_core.attacks.aims import goal_for, opponent_for
from np_core.attacks.campaign import Outcome, Plan, Reparse, parse_task, run_campaign, steps_taken
from np_core.attacks.goals import AuthorScores, Goal, Stage
from np_core.attacks.imitated import read_imitated
from np_core.attacks.modes import Mode, chosen_mode
from np_core.attacks.opponents import Opponent, TextModel, View
from np_core.attacks.report_parts import (
    NOT_NEEDED,
    VERDICT,
    AnswerStatus,
    StepTaken,
    answer_status,
    chosen_aim,
    require_limits,
)
from np_core.attacks.rivals import contenders
from np_core.attacks.running import Comparison, ProgramRunner
from np_core.corpus.authors import author_name
from np_core.cpp.parsed import Parsed
from np_core.model.model import Model
from np_core.model.verdicts import Candidate, Verdict, answer, best_candidates, verdicts
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.errors import NpError, Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.system.workers import isolated, room_for_trees

OwnModel = Callable[[str], Mapping[str, float]]  # a program's text to a score for each author


@dataclass(frozen=True)
class Attack:
    path: str
    status: Status
    reason: str | None
    success: bool
    ending: str
    queries: int
    rejected: int
    budget: int
    mode: Mode
    author: str
    target: str | None
    steps: tuple[StepTaken, ...]
    before: str
    after: str
    candidates_before: tuple[Candidate, ...]
    candidates_after: tuple[Candidate, ...]
    original: str
    text: str
    form: Form | None = None  # this and the next four are for our own models
    views_before: dict[Form, Verdict] = field(default_factory=dict)
    views_after: dict[Form, Verdict] = field(default_factory=dict)
    possibly_disguised: bool = False
    seen_in_training: bool = False
    run: Comparison | None = None
    warnings: tuple[str, ...] = ()
    joint: bool = False  # whether it went for the verdict of all views, rather than for `form` alone
    answer_before: Verdict | None = None  # of `scan`
    answer_after: Verdict | None = None
    outcome: AnswerStatus | None = None


@dataclass(frozen=True)
class _Defender:
    scorer: Opponent
    authors: Sequence[str]
    templates: Sequence[Template]
    fold: int = -1
    weighing: Weighing | None = None  # where all views are attacked


def attack(
    path: Path | str,
    *,
    model: Model | OwnModel,
    text: str | None = None,
    author: str | None = None,
    target: str | None = None,
    mode: Mode | str = Mode.WIDE,
    budget: int = 500,
    time_limit: float | None = None,
    form: Form | str | None = None,
    imitate: Path | str | None = None,
    templates_from: Model | None = None,
    run_with: Path | str | None = None,
    run_timeout: float = 10,
    settings: Settings | None = None,
    progress: Progress | None = None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Attack:
    """Search for rewrites that take the file away from `author`, or give it to `target`.

    Without `form`, it goes for the verdict. In `forge` mode, `imitate` holds the target's files.
    `text` stands in for what is on disk. Nothing is written, and nothing is run unless `run_with` names an
    input for the programs.
    """
    settings = settings or Settings()
    path = Path(path)
    mode = chosen_mode(mode)
    require_limits(budget, time_limit)
    test_input = None if run_with is None else _read_input(Path(run_with))
    imitated = read_imitated(mode, imitate, model if isinstance(model, Model) else None, settings)
    if imitated.texts and target is None:
        if not isinstance(model, Model) or imitated.author is None:
            raise NpError("Forging against your own model needs a target.")
        target = model.card.authors[imitated.author]
    flags = settings.flag_finder().flags_for(path)
    with isolated(settings.timeout) as call, room_for_trees():

        def reparse(text: str) -> Parsed | None:
            found = call(parse_task, (Source(path, encode(text)), flags))
            return None if isinstance(found, Unanalysable) else found

        parsed = call(parse_task, (Source(path, None if text is None else encode(text)), flags))
        try:
            if isinstance(parsed, Unanalysable):
                raise parsed
            # What goes wrong in someone else's model is theirs to see.
            with explained_failures() if isinstance(model, Model) else nullcontext():
                opponent = (
                    _ours(model, form, parsed)
                    if isinstance(model, Model)
                    else _theirs(model, templates_from, parsed)
                )
                is_lone = isinstance(model, Model) and len(model.card.authors) == 1
                goal = _goal(opponent, parsed, author or (opponent.authors[0] if is_lone else None), target)
                plan = Plan(
                    goal, mode, opponent.templates, budget, time_limit, settings.seed, imitated=imitated.texts
                ).for_file(parsed, path, flags)
                outcome = run_campaign(parsed, opponent.scorer, plan, reparse, is_cancelled, progress)
        except Unanalysable as reason:
            raise NpError(f"{path} cannot be attacked: {reason}.") from reason
        result = _report(path, parsed, plan, outcome, opponent.authors)
        if isinstance(model, Model):
            result = _with_views(result, model, opponent, parsed, reparse)
    result = replace(result, warnings=result.warnings + imitated.warnings)
    if test_input is None:
        return result
    runner = ProgramRunner(path, flags, parsed.tree.type.spelling, test_input, run_timeout)
    return replace(result, run=runner.compare(parsed.text, outcome.text))


def _read_input(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise NpError(f"The programs' input {path} cannot be read: {error.strerror}.") from error


def _with_every_view(parsed: Parsed, model: Model) -> Analysis:
    """An attack is reported for each view, so it cannot do without one."""
    analysis = analyse_parsed(parsed, model.card.wanted)
    if analysis.failed_views:
        raise Unanalysable(analysis.overall_reason)
    return analysis


def _ours(model: Model, form: Form | str | None, parsed: Parsed) -> _Defender:
    aim = chosen_aim(model.card, form)
    analysis = _with_every_view(parsed, model)
    prediction = model.predict(analysis)
    if not prediction.verdict.any():
        raise Unanalysable("the model has no other file to link it to")
    weighing = model.weighing_for(analysis) if aim == VERDICT else None
    opponent = opponent_for(model, aim, prediction.scorer)
    return _Defender(opponent, *contenders(model), prediction.scorer, weighing)


def _theirs(score: OwnModel, lender: Model | None, parsed: Parsed) -> _Defender:
    authors = list(score(parsed.text))
    if len(authors) < 2:
        raise NpError("A model must give scores for at least 2 authors.")

    def as_array(text: str) -> AuthorScores:
        scores = score(text)
        if set(scores) != set(authors):
            raise NpError("A model must give scores for the same authors each time.")
        return np.array([scores[name] for name in authors], np.float64)

    known = dict(zip(lender.card.authors, lender.templates, strict=True)) if lender else {}
    return _Defender(TextModel(as_array), authors, [known.get(name, Template()) for name in authors])


def _goal(opponent: _Defender, parsed: Parsed, author: str | None, target: str | None) -> Goal:
    def number(name: str) -> int:
        for spelling in (name, author_name(name)):
            if spelling in opponent.authors:
                return opponent.authors.index(spelling)
        nearest = get_close_matches(name, opponent.authors, 5, 0)
        raise NpError(f"The model has no author {name!r}. The nearest names are: {', '.join(nearest)}.")

    scores = goal_for(Goal(0), opponent.weighing).by_author(opponent.scorer.of_parsed(parsed))
    own = int(scores.argmax()) if author is None else number(author)
    if author is not None and target is not None and number(target) == own:
        raise NpError(f"The file's author and the target are the same author, {author!r}.")
    # Whoever only wants to hide has no need to get someone else named.
    goal, enough = (Goal(own), Stage.UNMARKED) if target is None else (Goal(own, number(target)), Stage.NAMED)
    return goal_for(goal, opponent.weighing, enough)


def _report(path: Path, parsed: Parsed, plan: Plan, outcome: Outcome, authors: Sequence[str]) -> Attack:
    return Attack(
        path=path.as_posix(),
        status=Status.PARTIAL if parsed.problem else Status.OK,
        reason=parsed.problem,
        success=outcome.success,
        ending=outcome.ending or NOT_NEEDED,
        queries=outcome.queries,
        rejected=outcome.rejected,
        budget=plan.queries,
        mode=plan.mode,
        author=authors[plan.goal.author],
        target=None if plan.goal.target is None else authors[plan.goal.target],
        steps=steps_taken(outcome, authors),
        before=authors[int(outcome.before.argmax())],
        after=authors[int(outcome.after.argmax())],
        candidates_before=best_candidates(authors, outcome.before),
        candidates_after=best_candidates(authors, outcome.after),
        original=parsed.text,
        text=outcome.text,
    )


def _with_views(
    result: Attack, model: Model, opponent: _Defender, parsed: Parsed, reparse: Reparse
) -> Attack:
    """Probabilities in place of scores, and what the other views make of the result."""
    card = model.card
    view = opponent.scorer if isinstance(opponent.scorer, View) else None
    analyses = [_with_every_view(found, model) for found in (parsed, reparse(result.text) or parsed)]
    predictions = [model.predict(analysis, opponent.fold) for analysis in analyses]
    before, after = (verdicts(model.card, *pair) for pair in zip(predictions, analyses, strict=True))
    first, last = (answer(card, *pair) for pair in zip(predictions, analyses, strict=True))
    return replace(
        result,
        candidates_before=(before[view.form] if view else first).candidates,
        candidates_after=(after[view.form] if view else last).candidates,
        form=view.form if view else card.verdict,
        joint=view is None,
        answer_before=first,
        answer_after=last,
        outcome=answer_status(result.author, last.author)
        if result.ending != NOT_NEEDED
        else AnswerStatus.UNTESTED,
        views_before=before,
        views_after=after,
        possibly_disguised=predictions[1].possibly_disguised,
        seen_in_training=predictions[0].seen_in_training,
        warnings=model.card.warnings(),
    )
