"""One attack on one file: from a parsed program and something that gives scores to what the search found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from np_core.analysis.analyser import Source, explained_failures, parse_here
from np_core.analysis.settings import Settings
from np_core.attacks.modes import Mode
from np_core.attacks.search import AuthorScores, Ending, Goal, Limits, Problem, Search
from np_core.cpp.flags import Flags
from np_core.cpp.lexer import lex
from np_core.cpp.parsed import Parsed
from np_core.cpp.printer import print_tree
from np_core.cpp.tree import Node
from np_core.features.extraction import Features, Learner
from np_core.model.learners import Scorer
from np_core.model.linear.machines import Machines
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.catalog import MOVES
from np_core.rewrite.moves.template import Template
from np_core.rewrite.normalizer import tree_in
from np_core.rewrite.queries.syntax import texts
from np_core.system.errors import Unanalysable
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.system.workers import run_isolated

Reparse = Callable[[str], Parsed | None]  # None if the text cannot be analysed

_REMEMBERED = 16
_QUERIES_PER_ANALYSIS = 50


@dataclass(frozen=True)
class View:
    """One of our models, on one form."""

    form: Form
    learner: Learner
    scorer: Scorer
    crowd: float | None = None  # the score of a last rival, for a model of one author
    # Most moves leave a normal form as it was, so its last few scores are kept.
    _recent: dict[tuple[str, ...], AuthorScores] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def of_tree(self, tree: Node) -> AuthorScores:
        tree = tree_in(self.form, tree, remember=True)
        key = tuple(chain(*[item.fact(texts) for item in tree.items]))
        scores = self._recent.pop(key, None)
        if scores is None:
            written = lex(print_tree(tree)) if self.learner.reads_layout(self.form) else ()
            scores = self._scores(self.learner.features(self.form, tree, written, remember=True))
        self._recent[key] = scores
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        return scores

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        tree = tree_in(self.form, parsed.tree, remember=True)
        return self._scores(self.learner.features(self.form, tree, parsed.written, remember=True))

    def _scores(self, features: Features) -> AuthorScores:
        if isinstance(self.scorer, Machines):  # its evidence costs more than its scores
            return self.scorer.by_author(*self.scorer.amounts(features))
        scores = self.scorer.score(features).by_author
        return scores if self.crowd is None else np.append(scores, self.crowd)


@dataclass(frozen=True)
class TextModel:
    """Someone else's model, which is given a program's text."""

    score: Callable[[str], AuthorScores]

    def of_tree(self, tree: Node) -> AuthorScores:
        return self.score(print_tree(tree))

    def of_parsed(self, parsed: Parsed) -> AuthorScores:
        return self.score(parsed.text)


@dataclass(frozen=True)
class Plan:
    goal: Goal
    mode: Mode
    templates: Sequence[Template]
    queries: int
    seconds: float | None = None
    seed: int = 0
    at_random: bool = False
    moves: tuple[str, ...] = ()  # in place of the mode's own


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
    printed: str = ""  # the program with no move played, laid out like `text`

    @property
    def success(self) -> bool:
        return self.ending is Ending.SUCCESS


def run_campaign(
    parsed: Parsed,
    model: View | TextModel,
    plan: Plan,
    reparse: Reparse,
    is_cancelled: Callable[[], bool] = lambda: False,
    progress: Progress | None = None,
) -> Outcome:
    before = model.of_parsed(parsed)
    if plan.goal.is_reached(before):
        return Outcome(None, (), parsed.text, before, before)

    def sound(tree: Node) -> Parsed | None:
        found = reparse(print_tree(tree))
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
    problem = Problem(start, plan.goal, allowed, plan.templates, score, confirm)
    found = Search(problem, Limits(plan.queries, plan.seconds, is_cancelled, report), plan.seed).run(
        plan.at_random
    )
    moves = tuple((step.move.id, step.lender) for step in found.steps)
    counts = found.queries, found.rejected, found.reached_at
    return Outcome(
        found.ending, moves, print_tree(found.tree), before, found.scores, *counts, print_tree(parsed.tree)
    )


@dataclass(frozen=True)
class Task:
    source: Source
    flags: Flags
    view: View
    plan: Plan


def parse_task(task: tuple[Source, Flags]) -> Parsed:
    with explained_failures():
        return parse_here(*task)


def run_task(task: Task) -> Outcome:
    """All of it in this process, which libclang may crash."""

    def reparse(text: str) -> Parsed | None:
        try:
            return parse_task((Source(task.source.path, encode(text)), task.flags))
        except Unanalysable:
            return None

    with explained_failures():
        return run_campaign(parse_here(task.source, task.flags), task.view, task.plan, reparse)


def run_tasks(
    tasks: Iterable[Task], count: int, queries: int, settings: Settings, progress: Progress | None = None
) -> Iterator[Outcome | Unanalysable]:
    # A search minds its own limits. This one only ends a worker that hangs.
    timeout = settings.timeout * (2 + queries / _QUERIES_PER_ANALYSIS)
    for done, outcome in enumerate(
        run_isolated(run_task, tasks, max(min(settings.workers, count), 1), timeout), 1
    ):
        if progress:
            progress("Attacking", done, count)
        yield outcome
