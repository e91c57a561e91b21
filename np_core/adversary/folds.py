"""Attacks on held-out files, each against the model of its fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.adversary.campaign import Outcome, Plan, Task, View, run_tasks
from np_core.adversary.modes import Mode
from np_core.adversary.search import Goal
from np_core.analysis import Source
from np_core.errors import Unanalysable
from np_core.forms import Form
from np_core.learn.dataset import Dataset
from np_core.learn.learners import Scorer
from np_core.learn.samples import Progress
from np_core.settings import Settings


@dataclass(frozen=True)
class Trial:
    """How held-out files are attacked."""

    mode: Mode
    queries: int
    seconds: float | None = None
    impersonate: bool = False  # another author, drawn for each file
    at_random: bool = False


def sampled_rows(dataset: Dataset, count: int, seed: int) -> NDArray[np.intp]:
    """A smaller sample is the start of a larger one."""
    return np.random.default_rng(seed).permutation(len(dataset.samples))[:count]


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
    finder = settings.flag_finder()
    folds = {int(dataset.folds[row]) for row in rows}
    templates = {fold: dataset.author_templates(dataset.trained_on(fold)) for fold in folds}

    def task(row: int) -> Task:
        sample, fold, author = dataset.samples[row], int(dataset.folds[row]), int(dataset.labels[row])
        random = np.random.default_rng([settings.seed, row])
        other = (author + int(random.integers(1, len(dataset.authors)))) % len(dataset.authors)
        goal = Goal(author, other if trial.impersonate else None)
        seed = int(random.integers(2**32))
        plan = Plan(goal, trial.mode, templates[fold], trial.queries, trial.seconds, seed, trial.at_random)
        view = View(form, dataset.learner, scorers[fold])
        return Task(Source(sample.path, sample.content), finder.flags_for(sample.path), view, plan)

    return run_tasks(map(task, rows), len(rows), trial.queries, settings, progress)
