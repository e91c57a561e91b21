"""Turns scores into probabilities and thresholds, going by files that the scoring model had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.model.common.scores import Scores, softmax
from np_core.system.arrays import Floats
from np_core.system.serialization import UNIT_INTERVAL

# Both rates are set below what is promised (10% and 3%), since new files differ more than held-out ones.
_STRANGERS_NAMED = 0.06
_FALSE_FLAGS = 0.015
_MOST_FALSE_FLAGS = 0.05  # with too few files to tell so small a rate
_STRANGER_PRIOR = 0.1
_WEIGHT_OF_A_FILE = 100.0  # against the regularization, whose option differs between scikit-learn versions
_LEAST_TO_NAME = 0.5
_MOST_TO_ACCUSE = 0.2

_Probability = Annotated[float, UNIT_INTERVAL]
_Coefficient = Annotated[float, Meta(ge=-1e6, le=1e6)]


@dataclass(frozen=True)
class Calibration:
    temperature: Annotated[float, Meta(ge=1e-6, le=1e6)]
    # The log-odds that the writer is among the authors: a weight for each piece of evidence, and an offset.
    familiarity: Annotated[tuple[_Coefficient, ...], Meta(min_length=6, max_length=6)]
    name_above: _Probability = 1
    mismatch_below: _Probability = 0

    def probabilities(self, scores: Scores) -> Floats:
        """One for each author. What they leave of 1 is the chance that someone else wrote the file."""
        log_odds = np.dot(self.familiarity[:-1], scores.evidence) + self.familiarity[-1]
        familiar: float = np.exp(-np.logaddexp(0, -log_odds))
        return familiar * softmax(scores.by_author / self.temperature)


def calibrate(held_out: Sequence[tuple[Scores, int]], strangers: Sequence[Scores]) -> Calibration:
    """`held_out` pairs scores with the true author; `strangers` are by writers that the model lacked."""
    partial = Calibration(
        temperature=_fit_temperature(held_out),
        familiarity=_fit_familiarity([scores for scores, _ in held_out], strangers),
    )
    of_strangers = sorted((partial.probabilities(scores).max() for scores in strangers), reverse=True)
    of_true_authors = sorted(partial.probabilities(scores)[author] for scores, author in held_out)
    # A new honest file falls below the k-th lowest of n with a probability of at most k / (n + 1).
    draws = len(of_true_authors) + 1
    rank = int(_FALSE_FLAGS * draws) or min(int(_MOST_FALSE_FLAGS * draws), 1)
    return replace(
        partial,
        name_above=max(float(of_strangers[int(_STRANGERS_NAMED * len(of_strangers))]), _LEAST_TO_NAME),
        mismatch_below=min(float(of_true_authors[rank - 1]), _MOST_TO_ACCUSE) if rank else 0.0,
    )


def _fit_temperature(held_out: Sequence[tuple[Scores, int]]) -> float:
    from scipy.optimize import minimize_scalar

    sampled = held_out[:: 1 + len(held_out) // 5_000]
    scores = np.stack([found.by_author for found, _ in sampled])
    truth = np.array([author for _, author in sampled])
    # One imagined mistake keeps a small corpus without any from giving certainty.
    doubt = 1 / (len(sampled) + 2)

    def loss(log_temperature: float) -> float:
        right = softmax(scores / np.exp(log_temperature))[np.arange(len(truth)), truth].clip(1e-12, 1 - 1e-12)
        return float(-np.mean((1 - doubt) * np.log(right) + doubt * np.log1p(-right)))

    return float(np.exp(minimize_scalar(loss, bounds=(-4, 3), method="bounded").x))


def _fit_familiarity(known: Sequence[Scores], strangers: Sequence[Scores]) -> tuple[float, ...]:
    from sklearn.linear_model import LogisticRegression

    evidence = np.stack([scores.evidence for scores in (*known, *strangers)])
    if len(known[0].by_author) == 2:
        # These strangers were in fact learned, which spoils the evidence that compares authors.
        evidence[:, :3] = 0
    is_known = np.arange(len(evidence)) < len(known)
    odds = _STRANGER_PRIOR / (1 - _STRANGER_PRIOR) * len(known) / len(strangers)
    weights = {True: _WEIGHT_OF_A_FILE, False: _WEIGHT_OF_A_FILE * odds}
    fitted = LogisticRegression(class_weight=weights, max_iter=1_000).fit(evidence, is_known)
    return tuple(map(float, [*fitted.coef_[0], *fitted.intercept_]))
