"""Attacks what holds where no author can be named: the link from added code to its committer's commits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from np_core.analysis.analyser import Source, Status
from np_core.analysis.selection import relative_path
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks, steps_taken
from np_core.attacks.goals import Goal
from np_core.attacks.new_lines import NewLines
from np_core.attacks.report_parts import CROWD, Aim, AnswerStatus
from np_core.attacks.rivals import CONVENTIONAL
from np_core.corpus.added_code import Addition, fragment_of
from np_core.model.commits.feature_history import FeatureHistory
from np_core.rewrite.moves.template import Template
from np_core.scanning.proposals import ProposedChange, ProposedCommit
from np_core.scanning.report import Edit, Effort, ScannedFile
from np_core.scanning.results import NO_NAME, NOT_THEIRS, AttackStatus, ViewOutcome
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress

NOTHING_NEW = "it gains no new code"


class NewCode(NamedTuple):
    """What the person who adds most to a file adds to it."""

    person: str
    additions: tuple[Addition, ...]
    obstacle: str | None  # why it may not be theirs


def new_code_in(source: Source, change: ProposedChange) -> NewCode | None:
    path = relative_path(source.path, change.root)
    by_person: defaultdict[str, list[tuple[ProposedCommit, Addition]]] = defaultdict(list)
    for proposal in change.proposals:
        for addition in proposal.added.additions:
            if addition.path == path:
                by_person[proposal.commit.claimed].append((proposal, addition))
    if not by_person:
        return None
    person, own = max(by_person.items(), key=lambda pair: sum(addition.lines for _, addition in pair[1]))
    obstacles = (proposal.commit.reason for proposal, _ in own if proposal.commit.reason in NOT_THEIRS)
    return NewCode(person, tuple(addition for _, addition in own), next(obstacles, None))


def with_attacks_on_links(
    files: Mapping[int, tuple[Source, ScannedFile]],
    change: ProposedChange,
    aims: Sequence[Aim],
    effort: Effort,
    settings: Settings,
    progress: Progress | None,
) -> dict[int, ScannedFile]:
    """The result stands under the first aim, as the one that counts."""
    committers = change.learned.committers
    finder = settings.flag_finder()
    limits = effort.budget, effort.time_limit, settings.seed
    plan = Plan(Goal(0), effort.mode, (Template(), CONVENTIONAL), *limits)

    @cache
    def record_of(person: str) -> FeatureHistory:
        return FeatureHistory.of(committers.ridge, committers.labels, committers.people.index(person))

    def task_for(source: Source, file: ScannedFile, new: NewCode | None) -> Task | Unanalysable:
        if new is None:
            return Unanalysable(NOTHING_NEW)
        if new.obstacle or file.result.status is Status.SKIPPED:
            return Unanalysable(new.obstacle or "skipped")
        if new.person not in committers.people:
            return Unanalysable("its committer has too little earlier code here")
        code = fragment_of(new.additions)
        if record_of(new.person).link(code) <= 0:
            return Unanalysable("its new code has no link to its committer as it is written")
        stretches = tuple(stretch for addition in new.additions for stretch in addition.stretches)
        opponent = NewLines(record_of(new.person), stretches, code.language)
        return Task(source, finder.flags_for(source.path), opponent, plan)

    new = {place: new_code_in(source, change) for place, (source, _) in files.items()}
    planned = {place: task_for(source, file, new[place]) for place, (source, file) in files.items()}
    tasks = {place: task for place, task in planned.items() if isinstance(task, Task)}
    attacks = run_tasks(tasks.values(), len(tasks), effort.budget, settings, progress)
    outcomes = dict(zip(tasks, attacks, strict=True))
    attacked = {}
    for place, (_, file) in files.items():
        code = new[place]
        outcome = outcomes.get(place, planned[place])
        edits: dict[str, Edit] = {}
        if code and isinstance(outcome, Outcome):
            result = _result(outcome, code.person)
            if result.is_changed:
                edits[aims[0]] = Edit(outcome.original, outcome.text)
        else:
            result = ViewOutcome(AttackStatus.UNTESTED, str(outcome))
        untested = ViewOutcome(AttackStatus.UNTESTED, NO_NAME)
        results: dict[str, ViewOutcome] = dict.fromkeys(aims, untested) | {aims[0]: result}
        new_lines = sum(part.lines for part in code.additions) if code else 0
        attacked[place] = replace(file, attacks=results, edits=edits, new_lines=new_lines)
    return attacked


def _result(outcome: Outcome, person: str) -> ViewOutcome:
    if not outcome.success and outcome.queries <= 1:
        return ViewOutcome(AttackStatus.UNTESTED, "no move was played", ending=outcome.ending)
    result = ViewOutcome(
        AttackStatus.HELD,
        after=person,
        queries=outcome.queries,
        rejected=outcome.rejected,
        ending=outcome.ending,
        outcome=AnswerStatus.NAMED,
        linked_to=person,
    )
    if not outcome.success:
        return result
    return replace(
        result,
        result=AttackStatus.FLIPPED,
        after=CROWD,
        steps=steps_taken(outcome, (person, CROWD)),
        flipped_at=outcome.reached_at or outcome.queries,
        outcome=AnswerStatus.UNKNOWN,
    )
