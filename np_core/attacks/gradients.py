"""White-box attacks on a file's feature vector. What they find need not be the vector of any program.

Each step raises the rival's lead over the author, or the target's over the best other. Unlike the
cross-entropy, that neither saturates nor depends on the scale of a model's scores.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import numpy as np

from np_core.attacks.goals import Goal
from np_core.features.extraction import Features
from np_core.model.linear.profiles import NOVELTY, WEIGHT_UNIT, Profiles
from np_core.model.lstm.scorer import Network
from np_core.system.arrays import Floats

_PGD_STEPS = 20
_PGD_REACH = 2.5  # radii that its steps add up to
_PRESENT = 3  # standard deviations above its mean, for a feature that the LSTM is given anew


class Method(StrEnum):
    FGSM = "fgsm"
    PGD = "pgd"
    GREEDY = "greedy"


class Norm(StrEnum):
    MAXIMUM = "linf"
    EUCLIDEAN = "l2"
    COUNT = "l0"


@dataclass(frozen=True)
class Surface:
    """A model's scores around one file."""

    point: Floats
    absent: Floats  # each feature's value in a file without it
    present: Floats  # and in one with it
    at: Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]  # the scores, and their pullback

    def slope(self, point: Floats, goal: Goal) -> Floats | None:
        """None where the goal is reached."""
        scores, pullback = self.at(point)
        if goal.is_reached(scores):
            return None
        one = goal.author if goal.target is None else goal.target
        lead = np.zeros(len(scores))
        lead[np.where(np.arange(len(scores)) == one, -np.inf, scores).argmax()] = -1
        lead[one] = 1
        return pullback(-lead if goal.target is None else lead)


@dataclass(frozen=True)
class GradientAttack:
    method: Method
    norm: Norm
    # A share of the file's typical feature, or of its vector's length; or so many features.
    radius: float

    def run(self, surface: Surface, goal: Goal) -> Floats:
        """The changed vector. The search ends at the first that reaches the goal."""
        if self.norm is Norm.COUNT:
            return _flip_greedily(surface, goal, int(self.radius))
        start = surface.point
        radius = self.radius * float(np.linalg.norm(start))
        if self.norm is Norm.MAXIMUM:
            radius /= np.sqrt(np.count_nonzero(start) or 1)
        steps, stride = (
            (1, radius) if self.method is Method.FGSM else (_PGD_STEPS, _PGD_REACH * radius / _PGD_STEPS)
        )
        change = np.zeros_like(start)
        for _ in range(steps):
            if (slope := surface.slope(start + change, goal)) is None:
                break
            if self.norm is Norm.MAXIMUM:
                change = np.clip(change + stride * np.sign(slope), -radius, radius)
            else:
                change = _shortened(change + stride * slope / (np.linalg.norm(slope) or 1), radius)
        return start + change


ATTACKS = (
    *(
        GradientAttack(method, norm, radius)
        for norm in (Norm.MAXIMUM, Norm.EUCLIDEAN)
        for radius in (0.03, 0.1)
        for method in (Method.FGSM, Method.PGD)
    ),
    *(GradientAttack(Method.GREEDY, Norm.COUNT, count) for count in (5, 50)),
)


def _shortened(change: Floats, radius: float) -> Floats:
    return change * min(1.0, radius / float(np.linalg.norm(change) or 1))


def _flip_greedily(surface: Surface, goal: Goal, count: int) -> Floats:
    point = surface.point.copy()
    for _ in range(count):
        if (slope := surface.slope(point, goal)) is None:
            break
        wanted = np.where(slope > 0, surface.present, surface.absent)
        gains = slope * (wanted - point)
        if gains[best := gains.argmax()] <= 0:
            break
        point[best] = wanted[best]
    return point


def surfaces_of(scorer: Profiles | Network) -> Callable[[Features], Surface]:
    return _linear_surfaces(scorer) if isinstance(scorer, Profiles) else _network_surfaces(scorer)


def _linear_surfaces(scorer: Profiles) -> Callable[[Features], Surface]:
    """A point is 1 for each feature that is present. The scores' divisors stay as they are for the file."""
    from scipy import sparse

    kept = scorer.weights
    shape = (scorer.files.size, len(scorer.vocabulary))
    weights: Any = sparse.csc_matrix((WEIGHT_UNIT * kept.values, kept.authors, kept.starts), shape).tocsr()
    costs = NOVELTY * scorer.costs

    def linear(point: Floats) -> Floats:
        return np.asarray(weights @ point - np.bincount(scorer.levels, point, len(costs)) @ costs)

    def surface(features: Features) -> Surface:
        places, scores, divisors = scorer.of_profiles(features)
        point = np.zeros(shape[1])
        point[places] = 1
        constant = scores - linear(point) / divisors

        def at(changed: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
            by_profile = linear(changed) / divisors + constant
            best = scorer.best_profiles(by_profile)

            def pullback(lead: Floats) -> Floats:
                rows = best[lead != 0]
                scaled = (lead / divisors[best])[lead != 0]
                return np.asarray(scaled @ weights[rows] - (costs[:, rows] @ scaled)[scorer.levels])

            return by_profile[best], pullback

        return Surface(point, np.zeros(shape[1]), np.ones(shape[1]), at)

    return surface


def _network_surfaces(scorer: Network) -> Callable[[Features], Surface]:
    absent = (-scorer.inputs.means / scorer.inputs.spreads).astype(np.float64)

    def widened(layers: Any) -> Any:
        return tuple(replace(layer, kernel=layer.kernel.astype(np.float64)) for layer in layers)

    # Otherwise NumPy would widen every kernel again at each step.
    wide = replace(scorer, recurrent=widened(scorer.recurrent), dense=widened(scorer.dense))

    def at(point: Any) -> Any:
        return wide.logits(point)

    def surface(features: Features) -> Surface:
        point = scorer.inputs.row(features).astype(np.float64)
        return Surface(point, absent, np.maximum(point, _PRESENT), at)

    return surface
