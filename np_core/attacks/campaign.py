"""One attack on one file: from a parsed program and something that gives scores to what the search found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.analysis.analyser import Source, explained_failures, parse_here
from np_core.analysis.settings import Settings
from np_core.attacks.goals import AuthorScores, Goal, Stage
from np_core.attacks.modes import Mode
from np_core.attacks.opponents import Opponent
from np_core.attacks.report_parts import Ending, StepTaken
from np_core.attacks.search import Limits, Problem, Search, Strategy
from np_core.cpp.flags import Flags
from np_core.cpp.parsed import Parsed
from np_core.cpp.surroundings import Headers
from np_core.cpp.tree import Node
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.costume import as_text
from np_core.rewrite.moves.specimen import specimen_of
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.system.workers import run_isolated

Reparse = Callable[[str], Parsed | None]  # None if the text cannot be analysed

_QUERIES_PER_ANALYSIS = 50
_KEPT_PARSES = 4  # an attack ends with one of the last programs that it confirmed


@dataclass(frozen=True)
class Plan:
    goal: Goal
    mode: Mode
    templates: Sequence[Template]
    queries: int
    seconds: float | None = None
    seed: int = 0
    strategy: Strategy = Strategy.TREE
    moves: tuple[str, ...] = ()  # in place of the mode's own
    imitated: tuple[str, ...] = ()  # the texts of the target's files, for forging
    shortens: bool = True
    taken_names: frozenset[str] = frozenset()

    def for_file(self, parsed: Parsed, path: Path, flags: Flags) -> "Plan":
        return replace(self, taken_names=Headers.of(encode(parsed.text), path, flags).words)


@dataclass(frozen=True)
class Outcome:
    """`ending` is None if the goal held beforehand, so that there was nothing to attack."""

    ending: Ending | None
    moves: tuple[tuple[str, int], ...]  # each with its lender
    text: str
    before: AuthorScores
    after: AuthorScores
    queries: int = 0
    rejected: int = 0
    reached_at: int | None = None
    original: str = ""  # the file as written

    @property
    def success(self) -> bool:
        return self.ending is Ending.SUCCESS


def steps_taken(outcome: Outcome, authors: Sequence[str]) -> tuple[StepTaken, ...]:
    moves = ((MOVES[move], authors[lender]) for move, lender in outcome.moves)
    return tuple(
        StepTaken(move.id, move.description, move.lossy, lender if move.uses_template else None)
        for move, lender in moves
    )


def run_campaign(
    parsed: Parsed,
    model: Opponent,
    plan: Plan,
    reparse: Reparse,
    is_cancelled: Callable[[], bool] = lambda: False,
    progress: Progress | None = None,
) -> Outcome:
    before = model.of_parsed(parsed)
    goal = plan.goal
    templates = list(plan.templates)
    if goal.is_reached(before):
        return Outcome(None, (), parsed.text, goal.by_author(before), goal.by_author(before))
    if goal.target is not None and (theirs := [*filter(None, map(reparse, plan.imitated))]):
        templates[goal.target] = specimen_of(theirs)
    if plan.taken_names:
        templates = [template.avoiding(plan.taken_names) for template in templates]

    def sound(tree: Node) -> Parsed | None:
        found = reparse(as_text(tree))
        return found if found and found.errors <= parsed.errors else None

    def confirm(tree: Node) -> AuthorScores | None:
        found = sound(tree)
        return model.of_parsed(found) if found else None

    def score(tree: Node) -> AuthorScores:
        try:
            return model.of_tree(tree)
        except Unanalysable:
            return before

    start = parsed.tree
    if plan.mode is Mode.ADAPTIVE and (normal := sound(tree_in(Form.STANDARD, start))):
        start = normal.tree

    def report(queries: int) -> None:
        if progress:
            progress("Attacking", queries, plan.queries)

    allowed = [MOVES[move] for move in plan.moves] or plan.mode.moves
    is_named = goal.standing(before).stage is Stage.HELD
    problem = Problem(start, goal, allowed, templates, score, confirm, is_named)
    limits = Limits(plan.queries, plan.seconds, is_cancelled, report)
    found = Search(problem, limits, plan.seed).run(plan.strategy, plan.shortens)
    moves = tuple((step.move.id, step.lender) for step in found.steps)
    first = goal.by_author(before)
    last = goal.by_author(found.scores)
    counts = found.queries, found.rejected, found.reached_at
    return Outcome(found.ending, moves, as_text(found.tree), first, last, *counts, parsed.text)


@dataclass(frozen=True)
class Task:
    source: Source
    flags: Flags
    opponent: Opponent
    plan: Plan


def parse_task(task: tuple[Source, Flags]) -> Parsed:
    with explained_failures():
        return parse_here(*task)


class VersionParser:
    """Parses the versions of one file in this process, which libclang may crash, and keeps the last few."""

    def __init__(self, source: Source, flags: Flags) -> None:
        self._path = source.path
        self._flags = flags
        self.original = parse_task((source, flags))
        self._recent: dict[str, Parsed] = {}

    def parse(self, text: str) -> Parsed:
        if text not in self._recent:
            self._recent[text] = parse_task((Source(self._path, encode(text)), self._flags))
            if len(self._recent) > _KEPT_PARSES:
                del self._recent[next(iter(self._recent))]
        return self._recent[text]

    def reparse(self, text: str) -> Parsed | None:
        try:
            return self.parse(text)
        except Unanalysable:
            return None


def run_task(task: Task, reader: VersionParser | None = None) -> Outcome:
    """Runs all of it in this process. Attacks on one file can share a reader."""
    reader = reader or VersionParser(task.source, task.flags)
    with explained_failures():
        plan = task.plan.for_file(reader.original, task.source.path, task.flags)
        return run_campaign(reader.original, task.opponent, plan, reader.reparse)


def time_allowed(queries: int, settings: Settings) -> float:
    """A search minds its own limits. This one only ends a worker that hangs."""
    return settings.timeout * (2 + queries / _QUERIES_PER_ANALYSIS)


def run_tasks(
    tasks: Iterable[Task], count: int, queries: int, settings: Settings, progress: Progress | None = None
) -> Iterator[Outcome | Unanalysable]:
    timeout = time_allowed(queries, settings)
    for done, outcome in enumerate(
        run_isolated(run_task, tasks, max(min(settings.workers, count), 1), timeout), 1
    ):
        if progress:
            progress("Attacking", done, count)
        yield outcome
