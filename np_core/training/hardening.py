"""Adversarial training: attack the training files, learn the results too, and go round again.

On a normal form this is the unified defence of Wang et al.: only the moves that the form leaves are played.
`strict` leaves none, so it learns from what slips through it under `wide`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from np_core.analysis.analyser import Source, Wanted, analyse
from np_core.analysis.settings import Settings
from np_core.attacks.campaign import Outcome
from np_core.attacks.modes import Mode
from np_core.features.channels import Channel
from np_core.features.extraction import Features, Learner
from np_core.model.learners import Scorer
from np_core.rewrite.forms import Form
from np_core.rewrite.moves.move import Family
from np_core.system.arrays import Indices
from np_core.system.errors import NpError
from np_core.system.progress import Progress
from np_core.system.text import encode
from np_core.training.dataset import Dataset
from np_core.training.fold_attacks import FoldModel, Trial, attack_rows
from np_core.training.fold_fitting import Augmentation, fit_each

# Some of `wide`'s own moves, each with its inverse. They show whether a defence carries over.
UNSEEN_MOVES = ("swap-branches", "split-declarators", "join-declarators", "reorder-declarations")

_UNDONE = {Form.RAW: (), Form.STANDARD: (Family.STANDARD,), Form.STRICT: (Family.STANDARD, Family.STRICT)}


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
        moves = tuple(move for move in left if move not in UNSEEN_MOVES)
        return Trial(start, self.queries, moves=moves, shortens=True)


def augmentation_for(
    defence: Defence,
    dataset: Dataset,
    form: Form,
    rows: Indices,
    settings: Settings,
    progress: Progress | None,
) -> Augmentation:
    """What a model of these rows must withstand. No other file has a part in it."""
    augmentation = Augmentation(pgd=defence.pgd)
    has_rival = len(set(dataset.labels[rows])) > 1
    for number in range(defence.rounds if defence.adversarial and has_rival else 0):
        (scorer,) = fit_each(dataset, form, [rows], settings, None, augmentation)
        turn = replace(settings, seed=settings.seed + 1 + number)
        opponent = FoldModel({form: scorer}, dataset.author_templates(rows))
        found = _variants(dataset, form, rows, opponent, defence.trial(form), turn, progress)
        augmentation = replace(augmentation, variants=(*augmentation.variants, *found))
    return augmentation


def fit_defended(
    defence: Defence,
    dataset: Dataset,
    form: Channel,
    training_sets: Sequence[Indices],
    settings: Settings,
    progress: Progress | None,
    wholes: Sequence[int] = (),
) -> Iterator[Scorer]:
    """Each fit has attacks of its own, so nothing of a held-out file reaches it.

    `wholes` says for each set which earlier one it is a part of, if any, and so shares its attacks with.
    """
    if not (defence.adversarial and isinstance(form, Form)):
        yield from fit_each(dataset, form, training_sets, settings, progress, Augmentation(pgd=defence.pgd))
        return
    made: dict[int, Augmentation] = {}
    for rows, whole in zip(training_sets, wholes or range(len(training_sets)), strict=True):
        if whole not in made:
            made[whole] = augmentation_for(defence, dataset, form, rows, settings, progress)
        yield from fit_each(dataset, form, [rows], settings, None, made[whole])


def _variants(
    dataset: Dataset,
    form: Form,
    rows: Indices,
    opponent: FoldModel,
    trial: Trial,
    settings: Settings,
    progress: Progress | None,
) -> list[tuple[int, Features]]:
    """A near miss is as much a lesson as a success."""
    rows = rows[dataset.is_owned[rows]]
    outcomes = attack_rows(dataset, [(int(row), opponent) for row in rows], trial, settings, progress)
    sources = {
        int(row): Source(dataset.samples[row].path, encode(outcome.text))
        for row, outcome in zip(rows, outcomes, strict=True)
        if isinstance(outcome, Outcome) and outcome.ending is not None
    }
    analyses = analyse(list(sources.values()), Wanted((form,), dataset.learner), settings, progress)
    return [
        (row, dataset.base.removed_from(form, analysis.features[form]))
        for row, analysis in zip(sources, analyses, strict=True)
        if analysis.features
    ]
