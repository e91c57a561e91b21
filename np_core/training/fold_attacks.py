"""Attacks on held-out files, each against the model of its fold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.analyser import Source
from np_core.analysis.settings import Settings
from np_core.attacks.aims import goal_for
from np_core.attacks.campaign import Outcome, Plan, Task, run_tasks
from np_core.attacks.goals import Goal, Stage
from np_core.attacks.imitated import MOST_IMITATED
from np_core.attacks.modes import Mode
from np_core.attacks.opponents import AllViews, View
from np_core.attacks.search import Strategy
from np_core.features.channels import Channel
from np_core.model.learners import Scorer
from np_core.model.weighing import Weighing
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.template import Template
from np_core.system.cache import digest
from np_core.system.errors import Unanalysable
from np_core.system.files import on_disk
from np_core.system.progress import Progress
from np_core.system.serialization import content_digest
from np_core.system.store import Store
from np_core.system.text import decode
from np_core.training.dataset import Dataset


@dataclass(frozen=True)
class Trial:
    """How held-out files are attacked."""

    mode: Mode
    queries: int
    seconds: float | None = None
    impersonate: bool = False  # another author, drawn for each file
    strategy: Strategy = Strategy.TREE
    moves: tuple[str, ...] = ()  # in place of the mode's own
    shortens: bool = False  # only a report of the steps needs that
    enough: Stage = Stage.NAMED  # against a verdict


@dataclass(frozen=True)
class FoldModel:
    """With a weighing, the verdict of all the scorers is attacked. Without, there is one."""

    scorers: Mapping[Channel, Scorer]
    templates: Sequence[Template]
    weighing: Weighing | None = None

    @cached_property
    def identity(self) -> str:
        return content_digest((self.scorers, self.templates, self.weighing))


def sampled_rows(dataset: Dataset, count: int, seed: int) -> NDArray[np.intp]:
    """A smaller sample is the start of a larger one."""
    rows = np.random.default_rng(seed).permutation(len(dataset.samples))
    return rows[(dataset.is_tested & dataset.is_owned)[rows]][:count]


def drawn_goal(dataset: Dataset, row: int, seed: int) -> tuple[Goal, int]:
    """Another author for this file to pass as, and a seed for its search."""
    random = np.random.default_rng([seed, row])
    author = int(dataset.labels[row])
    other = (author + int(random.integers(1, len(dataset.authors)))) % len(dataset.authors)
    return Goal(author, other), int(random.integers(2**32))


def has_held(outcome: Outcome | Unanalysable) -> bool:
    """An attack that could not be carried out proves nothing, and so does not count as held."""
    if not isinstance(outcome, Outcome) or outcome.ending is None:
        return False
    return not outcome.success and bool(outcome.after.argmax() == outcome.before.argmax())


def attack_held_out(
    dataset: Dataset,
    scorers: Mapping[Channel, Sequence[Scorer]],
    rows: Sequence[int],
    trial: Trial,
    settings: Settings,
    progress: Progress | None = None,
    weighing: Weighing | None = None,
) -> Iterator[Outcome | Unanalysable]:
    """`scorers` has the model without each fold. Templates too come from outside a file's fold."""
    models = {
        fold: FoldModel(
            {form: found[fold] for form, found in scorers.items()},
            dataset.author_templates(dataset.trained_on(fold)),
            weighing,
        )
        for fold in {int(dataset.folds[row]) for row in rows}
    }
    matches = [(int(row), models[int(dataset.folds[row])]) for row in rows]
    return attack_rows(dataset, matches, trial, settings, progress)


def attack_rows(
    dataset: Dataset,
    matches: Sequence[tuple[int, FoldModel]],
    trial: Trial,
    settings: Settings,
    progress: Progress | None = None,
) -> Iterator[Outcome | Unanalysable]:
    finder = settings.flag_finder()

    def content(row: int) -> bytes:
        return dataset.samples[row].content or on_disk(dataset.samples[row].path) or b""

    def task(number: int) -> Task:
        row, model = matches[number]
        sample = dataset.samples[row]
        (targeted, seed) = drawn_goal(dataset, row, settings.seed)
        goal = targeted if trial.impersonate or trial.mode is Mode.FORGE else Goal(targeted.author)
        learned = dataset.trained_on(int(dataset.folds[row]))
        theirs = (
            learned[dataset.labels[learned] == goal.target][:MOST_IMITATED]
            if trial.mode is Mode.FORGE
            else ()
        )
        plan = Plan(
            goal_for(goal, model.weighing, trial.enough),
            trial.mode,
            model.templates,
            trial.queries,
            trial.seconds,
            seed,
            trial.strategy,
            trial.moves,
            tuple(decode(content(imitated)) for imitated in theirs),
            trial.shortens,
        )
        form = next(form for form in Form if form in model.scorers)
        opponent = (
            AllViews.of(model.scorers, model.weighing)
            if model.weighing
            else View(form, dataset.learner, model.scorers[form])
        )
        return Task(Source(sample.path, sample.content), finder.flags_for(sample.path), opponent, plan)

    def key(number: int) -> str:
        (row, model) = matches[number]
        planned = task(number)
        goal = planned.plan.goal
        asked = int(row), planned.flags, trial, goal.author, goal.target, planned.plan.imitated, settings.seed
        return digest(model.identity, content(row), asked)

    def run(numbers: Sequence[int]) -> Iterator[Outcome | Unanalysable]:
        return run_tasks(map(task, numbers), len(numbers), trial.queries, settings, progress)

    folder = settings.checkpoints and settings.checkpoints / "attacks"
    keys = [key(number) if folder else None for number in range(len(matches))]
    return Store(folder).completed(keys, Outcome, run)
