"""Monte-Carlo tree search for a sequence of moves that changes a model's answer. It sees only scores.

A round selects a node by an upper confidence bound, plays a few moves from it, scores the result and backs
that up. Every few rounds the search commits to the best program so far and goes on from there. Moves that
have helped are drawn more often, so the budget goes to those that the model can feel.
"""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

import numpy as np

from np_core.attacks.goals import AuthorScores, Goal, Stage
from np_core.attacks.report_parts import Ending
from np_core.cpp.tree import Node
from np_core.rewrite.moves.move import Family, Move
from np_core.rewrite.moves.template import Template
from np_core.rewrite.queries.program import Program

_FEW_QUERIES = 50
_LONGEST_RANDOM_SEQUENCE = 20
_EXPLORATION = 0.3
_LEAST_WEIGHT = 0.03
_HOPE = 0.25
_KEPT_FOR_SHORTENING = 0.15  # of the budget, once there is a success that is not yet enough
_STALLED_COMMITS = 16  # after so many without gain, playouts grow, to cross a plateau


class Strategy(StrEnum):
    """The last two are yardsticks for the first."""

    TREE = "tree"
    GREEDY = "greedy"  # one move at a time, kept if it helps
    RANDOM = "random"  # independent sequences


@dataclass(frozen=True)
class _Pace:
    rounds_per_commit: int
    shortest_playout: int
    longest_playout: int


_STEADY = _Pace(2, 1, 6)
_HASTY = _Pace(2, 4, 12)  # in small steps, a few queries would not get far


@dataclass(frozen=True)
class Step:
    move: Move
    seed: int
    lender: int  # the author whose template it draws on


@dataclass(frozen=True)
class Problem:
    start: Node
    goal: Goal
    moves: Sequence[Move]
    templates: Sequence[Template]  # by author
    score: Callable[[Node], AuthorScores]
    # The scores of the printed program, through the real front end; None if that finds it broken.
    confirm: Callable[[Node], AuthorScores | None]
    is_named: bool = False  # whether the file as written has a name to lose


@dataclass(frozen=True)
class Limits:
    queries: int
    seconds: float | None = None
    is_cancelled: Callable[[], bool] = lambda: False
    on_query: Callable[[int], None] = lambda _: None


@dataclass(frozen=True)
class Found:
    ending: Ending
    steps: tuple[Step, ...]  # of the success, else of an edit that takes the name, else of the nearest miss
    tree: Node
    scores: AuthorScores
    queries: int
    reached_at: int | None  # the query of the first success; the later ones shorten it
    rejected: int  # successes in memory that the real front end and model did not confirm


@dataclass(eq=False)
class _State:
    program: Program
    steps: tuple[Step, ...]
    scores: AuthorScores
    pull: AuthorScores
    distance: float
    stage: Stage
    children: list["_State"] = field(default_factory=list)
    visits: int = 1
    nearest: float = math.inf  # the least distance at or below it
    idle: set[str] = field(default_factory=set)  # the moves that have no site in it


@dataclass
class _Record:
    """How a move has fared. The credit for a playout is shared among its moves."""

    unfelt: float = 0  # the scores stayed just as they were
    felt: float = 0
    helped: float = 0

    @property
    def feel(self) -> float:
        return (self.felt + _HOPE) / (self.felt + _HOPE + self.unfelt)

    @property
    def weight(self) -> float:
        return max(self.feel * (self.helped + 1) / (self.felt + 2), _LEAST_WEIGHT) ** 2


class _OutOfLimits(Exception):
    """The argument is the `Ending`."""


class Search:
    def __init__(self, problem: Problem, limits: Limits, seed: int) -> None:
        self._problem = problem
        self._limits = limits
        self._random = Random(seed)
        self._deadline = time.monotonic() + (limits.seconds or math.inf)
        self._queries = self._rejected = 0
        self._records = {move.id: _Record() for move in problem.moves}
        self._weights = {move: record.weight for move, record in self._records.items()}
        self._lenders = [author for author in range(len(problem.templates)) if author != problem.goal.author]
        self._success: _State | None = None
        self._unnamed: _State | None = None  # the fewest steps that take the name away
        self._most_queries = limits.queries
        self._reached_at: int | None = None
        self._wanted = int(Stage.FLIPPED)  # the least stage that counts as a further success
        self._is_trusting = self._is_shortening = False
        self._replayed: dict[tuple[Node, Step], Node | None] = {}  # replays share their beginnings

    def run(self, strategy: Strategy = Strategy.TREE, shortens: bool = True) -> Found:
        self._queries = 1
        self._shortens = shortens
        scores = self._problem.score(self._problem.start)
        self._start = self._best = self._state(self._problem.start, (), scores)
        explore = {Strategy.TREE: self._grow, Strategy.GREEDY: self._climb, Strategy.RANDOM: self._sample}
        try:
            self._check(self._start)
            explore[strategy](self._opened())
            ending = Ending.NO_MOVES
            if self._success and shortens:
                self._shorten_on_trust()
        except _OutOfLimits as limit:
            ending = limit.args[0]
        if not self._success and self._best.steps and ending is not Ending.CANCELLED:
            self._confirm(self._best)  # the real front end has the last word on a miss too
        last = self._success or self._best
        ending = Ending.SUCCESS if self._success else ending
        counts = self._queries, self._reached_at, self._rejected
        if shortens and ending in (Ending.BUDGET, Ending.NO_MOVES):
            last = self._shortest_unnamed() or last
        return Found(ending, last.steps, last.program.tree, last.scores, *counts)

    def _shortest_unnamed(self) -> _State | None:
        """After a miss. Its queries come on top of the budget, so that the search loses none to it."""
        is_first = self._problem.goal.by_author(self._best.scores).argmax() == self._problem.goal.author
        if not (self._unnamed and self._problem.is_named and is_first):
            return None
        self._wanted = Stage.UNNAMED
        if not self._confirm(self._unnamed):
            return None
        self._most_queries = self._queries + math.ceil(_KEPT_FOR_SHORTENING * self._limits.queries)
        with suppress(_OutOfLimits):
            self._shorten_on_trust()
        return self._success

    @property
    def _is_done(self) -> bool:
        is_late = self._shortens and self._queries >= (1 - _KEPT_FOR_SHORTENING) * self._limits.queries
        return self._success is not None and (is_late or self._success.stage >= self._problem.goal.enough)

    def _opened(self) -> _State:
        """A forger has few moves of their own, and tries each before all others."""
        state = self._start
        for move in self._problem.moves:
            step = (
                Step(move, self._random.getrandbits(32), self._lender(state))
                if move.family is Family.FORGE
                else None
            )
            if step and not self._is_done and (tree := self._apply(step, state.program)):
                played = self._query(tree, (*state.steps, step))
                self._check(played)
                state = played if played.distance <= state.distance else state
        return state

    def _grow(self, root: _State) -> None:
        stalled = failed = 0
        pace = _HASTY if self._limits.queries < _FEW_QUERIES else _STEADY
        while not self._is_done:
            best: _State | None = None
            for _ in range(pace.rounds_per_commit):
                path = self._select(root)
                # Long playouts gain fast at first. Later their harmful moves outweigh the helpful ones.
                longest = (
                    max(pace.longest_playout - failed, pace.shortest_playout) + stalled // _STALLED_COMMITS
                )
                length = self._random.randint(pace.shortest_playout, longest)
                child = self._play(path[-1], length, self._lender(path[-1]), is_learning=True)
                if child is None:
                    continue
                self._back_up(path, child)
                if self._is_done:
                    return
                best = child if best is None or child.distance < best.distance else best
            if best is None:
                return
            has_gained = best.distance < root.distance
            failed += not has_gained
            stalled = 0 if has_gained else min(stalled + 1, _STALLED_COMMITS * 5)
            # A move without effect may open a site for one with, but a program must not grow for nothing.
            if has_gained or (best.distance == root.distance and stalled == _STALLED_COMMITS):
                root.children.clear()  # no round selects them again
                root = best

    def _climb(self, state: _State) -> None:
        while not self._is_done and (played := self._play(state, 1, self._lender(state))):
            state = played if played.distance < state.distance else state

    def _sample(self, start: _State) -> None:
        while not self._is_done and self._play(start, self._random.randint(1, _LONGEST_RANDOM_SEQUENCE)):
            pass

    def _select(self, root: _State) -> list[_State]:
        """Descend while a child promises more than another playout from here would."""
        path = [root]
        while children := path[-1].children:
            here = path[-1]
            spread = max(abs(child.nearest - here.distance) for child in children) or 1

            def promise(child: _State, here: _State = here, spread: float = spread) -> float:
                doubt = math.sqrt(math.log(here.visits) / child.visits)
                return (here.distance - child.nearest) / spread + _EXPLORATION * doubt

            chosen = max(children, key=promise)
            if promise(chosen) <= _EXPLORATION * math.sqrt(math.log(here.visits)):
                break
            path.append(chosen)
        return path

    def _back_up(self, path: list[_State], child: _State) -> None:
        parent = path[-1]
        parent.children.append(child)
        for state in path:
            state.visits += 1
            state.nearest = min(state.nearest, child.distance)
        played = [step.move.id for step in child.steps[len(parent.steps) :]]
        self._credit([self._records[move] for move in played], parent, child)
        for move in played:
            self._weights[move] = self._records[move].weight

    def _credit(self, played: list[_Record], parent: _State, child: _State) -> None:
        if np.array_equal(child.scores, parent.scores):
            for record in played:
                record.unfelt += 1
            return
        shares = np.array([record.feel for record in played])
        for record, share in zip(played, shares / shares.sum(), strict=True):
            record.felt += share
            if child.distance < parent.distance:
                record.helped += share

    def _play(
        self, state: _State, length: int, lender: int | None = None, is_learning: bool = False
    ) -> _State | None:
        program = state.program
        steps = state.steps
        idle = state.idle
        while len(steps) < len(state.steps) + length:
            self._require_time()
            moves = [move for move in self._problem.moves if move.id not in idle]
            if not moves:
                break
            weights = [self._weights[move.id] for move in moves] if is_learning else None
            move = self._random.choices(moves, weights)[0]
            step = Step(move, self._random.getrandbits(32), self._lender(None) if lender is None else lender)
            if tree := self._apply(step, program):
                program = Program(tree)
                steps = (*steps, step)
                idle = set()
            elif not move.uses_template or self._random.random() < 0.25:  # another lender may have more
                idle.add(move.id)
        if steps == state.steps:
            return None
        played = self._query(program.tree, steps)
        self._check(played)
        return played

    def _lender(self, state: _State | None) -> int:
        """In evasion, most often whoever comes nearest to taking the lead."""
        if self._problem.goal.target is not None:
            return self._problem.goal.target
        if state is None or self._random.random() < 0.3:
            return self._random.choice(self._lenders)
        return self._lenders[int(state.pull[self._lenders].argmax())]

    def _apply(self, step: Step, program: Program) -> Node | None:
        return step.move.apply(program, step.seed, self._problem.templates[step.lender])

    def _require_time(self) -> None:
        if self._limits.is_cancelled():
            raise _OutOfLimits(Ending.CANCELLED)
        if time.monotonic() > self._deadline:
            raise _OutOfLimits(Ending.TIME)

    def _query(self, tree: Node, steps: tuple[Step, ...]) -> _State:
        self._require_time()
        if self._queries >= self._most_queries:
            raise _OutOfLimits(Ending.BUDGET)
        self._queries += 1
        self._limits.on_query(min(self._queries, self._limits.queries))
        return self._state(tree, steps, self._problem.score(tree))

    def _state(self, tree: Node, steps: tuple[Step, ...], scores: AuthorScores) -> _State:
        stage, pull, distance = self._problem.goal.standing(scores)
        return _State(Program(tree), steps, scores, pull, distance, stage, nearest=distance)

    def _check(self, state: _State) -> None:
        is_shorter = self._unnamed is None or len(state.steps) < len(self._unnamed.steps)
        if state.stage is Stage.UNNAMED and is_shorter:
            self._unnamed = state
        is_reached = state.stage >= self._wanted
        if is_reached and self._is_trusting:
            self._success = state
        elif is_reached and not self._confirm(state):
            self._rejected += 1
        if state.distance < self._best.distance:
            self._best = state

    def _confirm(self, state: _State) -> bool:
        """Put the real scores in place of those from memory."""
        scores = self._problem.confirm(state.program.tree)
        if scores is None:
            # Nothing is built on a broken program, but the scale of the other distances must survive.
            state.distance = state.nearest = abs(self._start.distance) * 2 + 1
            self._best = self._start if self._best is state else self._best
            return False
        state.scores = scores
        state.stage, state.pull, state.distance = self._problem.goal.standing(scores)
        state.nearest = state.distance
        if is_reached := state.stage >= self._wanted:
            self._success, self._reached_at = state, self._reached_at or self._queries
            self._wanted = state.stage + (not self._is_shortening)
        return is_reached

    def _shorten_on_trust(self) -> None:
        """Only the shortest goes through the front end. If that fails, each step on the way must."""
        assert self._success
        confirmed = self._success
        queries = self._queries
        self._wanted = self._success.stage
        self._is_trusting = self._is_shortening = True
        with suppress(_OutOfLimits):
            self._shorten()
        shortest = self._success
        self._success = confirmed
        self._is_trusting = False
        if shortest and shortest is not confirmed and not self._confirm(shortest):
            self._queries = queries
            self._shorten()

    def _shorten(self) -> None:
        """Leave out runs of steps, ever shorter ones, while the rest still succeeds."""
        assert self._success
        size = max(len(self._success.steps) // 2, 1)
        while size:
            before = self._success
            end = len(before.steps)
            while end > 0 and len(self._success.steps) > 1:
                steps = self._success.steps
                self._replay((*steps[: max(end - size, 0)], *steps[end:]))
                end = min(end - size, len(self._success.steps))
            size = size // 2 or int(self._success is not before)

    def _replay(self, steps: Sequence[Step]) -> None:
        tree = self._start.program.tree
        played = []
        for step in steps:
            self._require_time()
            if (tree, step) not in self._replayed:
                self._replayed[tree, step] = self._apply(step, Program(tree))
            if changed := self._replayed[tree, step]:
                tree = changed
                played.append(step)
        if played:
            self._check(self._query(tree, tuple(played)))
