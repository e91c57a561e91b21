"""The gradient attacks on held-out files, each against the model of its fold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from np_core.analysis.settings import Settings
from np_core.attacks.goals import Goal
from np_core.attacks.gradients import ATTACKS, Method, Norm, surfaces_of
from np_core.features.extraction import Features
from np_core.model.learners import Scorer
from np_core.model.linear.profiles import Profiles
from np_core.model.lstm.scorer import Network
from np_core.rewrite.forms import Form
from np_core.system.cluster import in_parallel
from np_core.training.dataset import Dataset
from np_core.training.fold_attacks import drawn_goal


@dataclass(frozen=True)
class WhiteBoxResult:
    method: Method
    norm: Norm
    radius: float
    files: int
    accuracy: float  # under the untargeted attack
    impersonated: float  # the share that the targeted one gives to another author, drawn for each file


def white_box_test(
    dataset: Dataset, form: Form, scorers: Sequence[Scorer], rows: NDArray[np.intp], settings: Settings
) -> tuple[WhiteBoxResult, ...]:
    def files_of(fold: int) -> list[tuple[Features, Goal]]:
        own = rows[dataset.folds[rows] == fold]
        return [(dataset.features[form][row], drawn_goal(dataset, row, settings.seed)[0]) for row in own]

    calls = (partial(_reached, scorers[fold], files_of(fold)) for fold in np.unique(dataset.folds[rows]))
    evaded, impersonated = np.concatenate(list(in_parallel(calls, settings.workers))).mean(axis=0)
    return tuple(
        WhiteBoxResult(attack.method, attack.norm, attack.radius, len(rows), float(1 - lost), float(won))
        for attack, lost, won in zip(ATTACKS, evaded, impersonated, strict=True)
    )


def _reached(scorer: Scorer, files: Sequence[tuple[Features, Goal]]) -> NDArray[np.bool_]:
    """By file, by untargeted or targeted, and by attack."""
    assert isinstance(scorer, Profiles | Network)
    surface_of = surfaces_of(scorer)
    reached = []
    for features, targeted in files:
        surface = surface_of(features)
        reached.append(
            [
                [goal.is_reached(surface.at(attack.run(surface, goal))[0]) for attack in ATTACKS]
                for goal in (Goal(targeted.author), targeted)
            ]
        )
    return np.array(reached)
