"""Turns scores into probabilities and thresholds, going by files that the scoring model had not seen."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from np_core.model.common.odds import STRANGER_PRIOR, Odds, bent, log_crowd, posterior
from np_core.model.common.scores import Scores, softmax
from np_core.system.arrays import Floats
from np_core.system.serialization import UNIT_INTERVAL

# Both rates are set below what is promised (10% and 3%), since new files differ more than held-out ones.
_STRANGERS_NAMED = 0.06
_FALSE_FLAGS = 0.015
_MOST_FALSE_FLAGS = 0.05  # with too few files to tell so small a rate
_WEIGHT_OF_A_FILE = 100.0  # against the regularization, whose option differs between scikit-learn versions
_LEAST_TO_NAME = 0.5
_MOST_TO_ACCUSE = 0.2
_BACKGROUND_ACCUSES_AT = -np.log(10)  # ten to one against, as for `compare`
_FILES_FOR_A_RIVAL = 3  # more files of the same few authors say no more of what strangers are like
_ODDS_SPREADS = np.array([1.0, 2.0])  # how far a corpus's slope and offset may be from the background's

_Probability = Annotated[float, UNIT_INTERVAL]
_Coefficient = Annotated[float, Meta(ge=-1e6, le=1e6)]
HeldOut = Sequence[tuple[Scores, int]]  # each with its true author


class RatioCalibration(Struct, frozen=True, tag="ratio"):
    """For profiles, whose scores set each author against the crowd."""

    odds: Odds
    name_above: _Probability
    mismatch_below: _Probability

    def probabilities(self, scores: Scores) -> Floats:
        return posterior(self.odds.log_ratios(scores.by_author))


class SoftmaxCalibration(Struct, frozen=True, tag="softmax"):
    """For learners whose scores only set the authors against each other."""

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


Calibration = RatioCalibration | SoftmaxCalibration


def calibrate(
    held_out: HeldOut, strangers: Sequence[Scores], prior: Odds | None = None, authors: int = 1
) -> Calibration:
    """`strangers` are by writers that the model lacked. Profiles come with the background's odds."""
    if prior:
        odds = fit_odds(held_out, strangers, prior)
        probabilities = RatioCalibration(odds, 1, 0).probabilities
    else:
        fitted = _fit_temperature(held_out), _fit_familiarity([scores for scores, _ in held_out], strangers)
        probabilities = SoftmaxCalibration(*fitted).probabilities
    bars = thresholds(
        [probabilities(scores)[author] for scores, author in held_out],
        [probabilities(scores).max() for scores in strangers],
        accusing_probability(accusing_ratio(odds, prior), authors) if prior else 0,
    )
    return RatioCalibration(odds, *bars) if prior else SoftmaxCalibration(*fitted, *bars)


def thresholds(
    honest: Sequence[float], strangers: Sequence[float], by_background: float
) -> tuple[float, float]:
    """For a name and for a mismatch: from the writers' probabilities, and strangers' files' highest."""
    highest, lowest = sorted(strangers, reverse=True), sorted(honest)
    name_above = max(highest[int(_STRANGERS_NAMED * len(highest))] if highest else 0, _LEAST_TO_NAME)
    # A new honest file falls below the k-th lowest of n with a probability of at most k / (n + 1).
    draws = len(lowest) + 1
    if rank := int(_FALSE_FLAGS * draws) or min(int(_MOST_FALSE_FLAGS * draws), 1):
        return float(name_above), float(min(lowest[rank - 1], _MOST_TO_ACCUSE))
    return float(name_above), float(min([by_background, *lowest]))


def accusing_ratio(odds: Odds, prior: Odds) -> Floats:
    """What a corpus's odds make of the score below which the background takes a file for someone else's."""
    return odds.log_ratios(np.array([prior.score_at(_BACKGROUND_ACCUSES_AT)]))


def accusing_probability(log_ratio: Floats, authors: int) -> float:
    return min(float(np.exp(log_ratio[0] - log_crowd(authors))), _MOST_TO_ACCUSE)


def fit_odds(held_out: HeldOut, strangers: Sequence[Scores], prior: Odds) -> Odds:
    """The background's odds, moved as far toward the likeliest for these files as their number warrants."""
    if not held_out or not strangers:
        return prior
    from scipy.optimize import minimize

    table = bent(np.stack([it.by_author for it in (*(scores for scores, _ in held_out), *strangers)]))
    own = table[np.arange(len(held_out)), [author for _, author in held_out]]
    authors, finite = table.shape[1], np.where(np.isfinite(table), table, 0)
    counts, worth = [len(held_out), len(strangers)], min(len(held_out), _FILES_FOR_A_RIVAL * (authors - 1))
    weights = np.repeat(worth * np.array([1 - STRANGER_PRIOR, STRANGER_PRIOR]) / counts, counts)
    start = [prior.slope, prior.offset]

    def loss(values: Floats) -> tuple[float, Floats]:
        slope, offset = values[0], values[1] - log_crowd(authors)
        each = np.exp(np.minimum(slope * table + offset, 600))
        totals, gaps = 1 + each.sum(axis=1), (values - start) / _ODDS_SPREADS
        true = weights[0] * np.array([own.sum(), len(own)])
        expected = np.array([(each * finite).sum(axis=1), totals - 1]) / totals @ weights
        value = weights @ np.log(totals) - true @ [slope, offset] + gaps @ gaps / 2
        return float(value), expected - true + gaps / _ODDS_SPREADS

    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0.1, 30), (-50, 50)]).x
    return Odds(*(round(float(it), 4) for it in fitted))


def _fit_temperature(held_out: HeldOut) -> float:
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
    odds = STRANGER_PRIOR / (1 - STRANGER_PRIOR) * len(known) / len(strangers)
    weights = {True: _WEIGHT_OF_A_FILE, False: _WEIGHT_OF_A_FILE * odds}
    fitted = LogisticRegression(class_weight=weights, max_iter=1_000).fit(evidence, is_known)
    return tuple(map(float, [*fitted.coef_[0], *fitted.intercept_]))
