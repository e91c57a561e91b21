"""Turns scores into probabilities and thresholds, going by files that the scoring model had not seen."""

from collections.abc import Collection, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, structs

from np_core.model.common.odds import STRANGER_PRIOR, Odds, bent, log_crowd, posterior
from np_core.model.common.scores import Scores, softmax
from np_core.model.evidence.thresholds import (
    FALSE_MISMATCHES,
    threshold,
    threshold_or_lowest,
    upper_threshold,
)
from np_core.system.arrays import Floats, Indices
from np_core.system.serialization import UNIT_INTERVAL

_STRANGERS_NAMED = 0.06  # below the 10% that is promised, since new files differ more than held-out ones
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
    writers = np.array([author for _, author in held_out], np.intp)
    by_background = 0.0
    if prior:
        own = np.array([scores.by_author for scores, _ in held_out])
        odds = fit_odds(own, writers, np.array([scores.by_author for scores in strangers]), prior)
        calibration: Calibration = RatioCalibration(odds, 1, 0)
        accusing = odds.log_ratios(np.array(prior.score_at(_BACKGROUND_ACCUSES_AT)))
        by_background = float(np.exp(accusing - log_crowd(authors)))
    else:
        familiarity = _fit_familiarity([scores for scores, _ in held_out], strangers)
        calibration = SoftmaxCalibration(_fit_temperature(held_out), familiarity)
    honest = [calibration.probabilities(scores)[author] for scores, author in held_out]
    return structs.replace(
        calibration,
        name_above=name_threshold([calibration.probabilities(scores).max() for scores in strangers]),
        mismatch_below=mismatch_threshold(honest, by_background),
    )


def name_threshold(strangers: Collection[float]) -> float:
    """From the highest probability that each stranger's file gave anyone."""
    if not len(strangers):
        return _LEAST_TO_NAME
    return max(upper_threshold(strangers, _STRANGERS_NAMED), _LEAST_TO_NAME)


def mismatch_threshold(honest: Collection[float], by_background: float) -> float:
    """From the probabilities that honest files gave their writers."""
    if threshold(honest, _MOST_FALSE_FLAGS) is None:
        return float(min([by_background, _MOST_TO_ACCUSE, *honest]))
    return min(threshold_or_lowest(honest, FALSE_MISMATCHES), _MOST_TO_ACCUSE)


def fit_odds(held_out: Floats, writers: Indices, strangers: Floats, prior: Odds) -> Odds:
    """The background's odds, moved as far toward the likeliest for these files as their number warrants."""
    if not len(held_out) or not len(strangers):
        return prior
    from scipy.optimize import minimize

    table = bent(np.concatenate([held_out, strangers]))
    own = table[np.arange(len(held_out)), writers]
    authors = table.shape[1]
    finite = np.where(np.isfinite(table), table, 0)
    counts = [len(held_out), len(strangers)]
    worth = min(len(held_out), _FILES_FOR_A_RIVAL * (authors - 1))
    weights = np.repeat(worth * np.array([1 - STRANGER_PRIOR, STRANGER_PRIOR]) / counts, counts)
    start = [prior.slope, prior.offset]

    def loss(values: Floats) -> tuple[float, Floats]:
        slope = values[0]
        offset = values[1] - log_crowd(authors)
        each = np.exp(np.minimum(slope * table + offset, 600))
        totals = 1 + each.sum(axis=1)
        gaps = (values - start) / _ODDS_SPREADS
        true = weights[0] * np.array([own.sum(), len(own)])
        expected = np.array([(each * finite).sum(axis=1), totals - 1]) / totals @ weights
        value = weights @ np.log(totals) - true @ [slope, offset] + gaps @ gaps / 2
        return float(value), expected - true + gaps / _ODDS_SPREADS

    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0.1, 30), (-50, 50)]).x
    return Odds(*(round(float(weight), 4) for weight in fitted))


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
