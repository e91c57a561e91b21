"""Adversarial training: attack the training files, learn the results too, and go round again.

On a normal form this is the unified defence of Wang et al.: only the moves that the form leaves are played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from np_core.adversary.campaign import Outcome
from np_core.adversary.folds import Opponent, Trial, attack_rows
from np_core.adversary.modes import Mode
from np_core.analysis import Source, Wanted, analyse
from np_core.errors import NpError
from np_core.forms import Form
from np_core.learn.dataset import Dataset
from np_core.learn.folds import Hardship, fit_each
from np_core.learn.learners import Features, Learner, Scorer
from np_core.learn.samples import Progress
from np_core.rewrite.move import Family
from np_core.settings import Settings
from np_core.text import encode

# A third of the moves that no form undoes, each with its inverse. They show whether a defence carries over.
UNSEEN_MOVES = ("swap-branches", "split-declarators", "join-declarators", "reorder-declarations")

_UNDONE = {Form.RAW: (), Form.STANDARD: (Family.STANDARD,), Form.STRICT: (Family.STANDARD, Family.STRICT)}
_Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Defence:
    adversarial: bool = False
    pgd: float = 0
    rounds: int = 2
    queries: int = 8  # for each file in each round; so few are spent on long playouts
    mode: Mode = Mode.WIDE

    def require_fit_for(self, learner: Learner) -> None:
        if not 0 <= self.pgd < np.inf:
            raise NpError(f"The radius of PGD training must be 0 or more, not {self.pgd}.")
        if self.pgd and learner is not Learner.LSTM:
            raise NpError("PGD training is for the LSTM alone; add --learner lstm.")

    def trial(self, form: Form) -> Trial:
        left = (move.id for move in self.mode.moves if move.family not in _UNDONE[form])
        start = self.mode if form is Form.RAW else Mode.ADAPTIVE  # which starts from the normal form
        return Trial(start, self.queries, moves=tuple(move for move in left if move not in UNSEEN_MOVES))


def hardship_of(
    defence: Defence,
    dataset: Dataset,
    form: Form,
    rows: _Indices,
    settings: Settings,
    progress: Progress | None,
) -> Hardship:
    """What a model of these rows must withstand. No other file has a part in it."""
    hardship = Hardship(pgd=defence.pgd)
    for number in range(defence.rounds if defence.adversarial else 0):
        (scorer,) = fit_each(dataset, form, [rows], settings, None, hardship)
        turn = replace(settings, seed=settings.seed + 1 + number)
        opponent = Opponent(scorer, dataset.author_templates(rows))
        found = _variants(dataset, form, rows, opponent, defence.trial(form), turn, progress)
        hardship = replace(hardship, variants=(*hardship.variants, *found))
    return hardship


def fit_defended(
    defence: Defence,
    dataset: Dataset,
    form: Form,
    training_sets: Sequence[_Indices],
    settings: Settings,
    progress: Progress | None,
) -> Iterator[Scorer]:
    """Each fit has attacks of its own, so nothing of a held-out file reaches it."""
    if not defence.adversarial:
        yield from fit_each(dataset, form, training_sets, settings, progress, Hardship(pgd=defence.pgd))
        return
    for rows in training_sets:
        hardship = hardship_of(defence, dataset, form, rows, settings, progress)
        yield from fit_each(dataset, form, [rows], settings, None, hardship)


def _variants(
    dataset: Dataset,
    form: Form,
    rows: _Indices,
    opponent: Opponent,
    trial: Trial,
    settings: Settings,
    progress: Progress | None,
) -> list[tuple[int, Features]]:
    """A near miss is as much a lesson as a success."""
    rows = rows[dataset.is_owned[rows]]
    outcomes = attack_rows(dataset, form, [(int(row), opponent) for row in rows], trial, settings, progress)
    sources = {
        int(row): Source(dataset.samples[row].path, encode(outcome.text))
        for row, outcome in zip(rows, outcomes, strict=True)
        if isinstance(outcome, Outcome) and outcome.ending is not None
    }
    analyses = analyse(list(sources.values()), Wanted((form,), dataset.learner), settings, progress)
    return [
        (row, dataset.without_base(form, analysis.features[form]))
        for row, analysis in zip(sources, analyses, strict=True)
        if analysis.features
    ]
