"""Attacks on held-out files, each against the model of its fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Source
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome, Plan, Task, View, run_tasks
from np_core.attacks.modes import Mode
from np_core.attacks.search import Goal
from np_core.model.learners import Scorer
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.cache import digest
from np_core.system.errors import Unanalysable
from np_core.system.files import on_disk
from np_core.system.progress import Progress
from np_core.system.serialization import content_digest
from np_core.system.store import Store
from np_core.training.dataset import Dataset


@dataclass(frozen=True)
class Trial:
    """How held-out files are attacked."""

    mode: Mode
    queries: int
    seconds: float | None = None
    impersonate: bool = False  # another author, drawn for each file
    at_random: bool = False
    moves: tuple[str, ...] = ()  # in place of the mode's own


@dataclass(frozen=True)
class Opponent:
    scorer: Scorer
    templates: Sequence[Template]

    @cached_property
    def identity(self) -> str:
        return content_digest((self.scorer, self.templates))


def sampled_rows(dataset: Dataset, count: int, seed: int) -> NDArray[np.intp]:
    """A smaller sample is the start of a larger one."""
    rows = np.random.default_rng(seed).permutation(len(dataset.samples))
    return rows[(dataset.is_tested & dataset.is_owned)[rows]][:count]


def drawn_goal(dataset: Dataset, row: int, seed: int) -> tuple[Goal, int]:
    """Another author for this file to pass as, and a seed for its search."""
    random, author = np.random.default_rng([seed, row]), int(dataset.labels[row])
    other = (author + int(random.integers(1, len(dataset.authors)))) % len(dataset.authors)
    return Goal(author, other), int(random.integers(2**32))


def has_held(outcome: Outcome | Unanalysable) -> bool:
    """An attack that could not be carried out proves nothing, and so does not count as held."""
    return isinstance(outcome, Outcome) and outcome.ending is not None and not outcome.success


def attack_held_out(
    dataset: Dataset,
    form: Form,
    scorers: Sequence[Scorer],
    rows: Sequence[int],
    trial: Trial,
    settings: Settings,
    progress: Progress | None = None,
) -> Iterator[Outcome | Unanalysable]:
    """`scorers` has the model without each fold. Templates too come from outside a file's fold."""
    folds = {int(dataset.folds[row]) for row in rows}
    opponents = {
        fold: Opponent(scorers[fold], dataset.author_templates(dataset.trained_on(fold))) for fold in folds
    }
    matches = [(int(row), opponents[int(dataset.folds[row])]) for row in rows]
    return attack_rows(dataset, form, matches, trial, settings, progress)


def attack_rows(
    dataset: Dataset,
    form: Form,
    matches: Sequence[tuple[int, Opponent]],
    trial: Trial,
    settings: Settings,
    progress: Progress | None = None,
) -> Iterator[Outcome | Unanalysable]:
    finder = settings.flag_finder()

    def task(number: int) -> Task:
        row, opponent = matches[number]
        sample, (targeted, seed) = dataset.samples[row], drawn_goal(dataset, row, settings.seed)
        goal = targeted if trial.impersonate else Goal(targeted.author)
        plan = Plan(
            goal,
            trial.mode,
            opponent.templates,
            trial.queries,
            trial.seconds,
            seed,
            trial.at_random,
            trial.moves,
        )
        view = View(form, dataset.learner, opponent.scorer)
        return Task(Source(sample.path, sample.content), finder.flags_for(sample.path), view, plan)

    def key(number: int) -> str:
        (row, opponent), planned = matches[number], task(number)
        content = planned.source.content or on_disk(planned.source.path)
        asked = int(row), form, planned.flags, trial, planned.plan.goal, settings.seed
        return digest(opponent.identity, content, asked)

    def run(numbers: Sequence[int]) -> Iterator[Outcome | Unanalysable]:
        return run_tasks(map(task, numbers), len(numbers), trial.queries, settings, progress)

    folder = settings.checkpoints and settings.checkpoints / "attacks"
    keys = [key(number) if folder else None for number in range(len(matches))]
    return Store(folder).completed(keys, Outcome, run)
