"""From a profile's score to a likelihood ratio, and from ratios to probabilities."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.system.arrays import Floats

LINE_UP = 100  # an author is one among at least so many who could have written a file
STRANGER_PRIOR = 0.1  # once the authors alone make such a line-up

_TINY, _NEXT_TO_NOTHING = 1e-30, 1e-15  # the second is what a sum of probabilities can tell from 0
_BEND = 2.0  # features come in bundles, so a score beyond this says less and less


@dataclass(frozen=True)
class Odds:
    slope: Annotated[float, Meta(gt=0, le=100)]
    offset: Annotated[float, Meta(ge=-100, le=100)]

    def log_ratios(self, scores: Floats) -> Floats:
        """In nats: how much likelier each score is from its author than from a stranger."""
        return self.slope * bent(scores) + self.offset

    def score_at(self, log_ratio: float) -> float:
        return float(_BEND * np.sinh(np.clip((log_ratio - self.offset) / self.slope, -50, 50)))


def bent(scores: Floats) -> Floats:
    return np.arcsinh(scores / _BEND)


def log_crowd(authors: int) -> float:
    """The weight of everyone else, where each author has 1."""
    return float(np.log(max(LINE_UP - authors, authors * STRANGER_PRIOR / (1 - STRANGER_PRIOR))))


def posterior(log_ratios: Floats) -> Floats:
    """One for each author, along the last axis. What they leave of 1 is someone else's."""
    weights = np.exp(np.minimum(log_ratios - log_crowd(log_ratios.shape[-1]), 600))
    shares: Floats = weights / (1 + weights.sum(axis=-1, keepdims=True))
    return shares


def log_ratios_of(probabilities: Floats) -> Floats:
    """Undoes `posterior`."""
    rest = (1 - probabilities.sum(axis=-1, keepdims=True)).clip(_NEXT_TO_NOTHING)
    log_ratios: Floats = np.log(probabilities.clip(_TINY) / rest) + log_crowd(probabilities.shape[-1])
    return log_ratios


def against_outsiders(probabilities: Floats) -> Floats:
    """Gives each author's probability where an outsider is the main alternative, as an accusation needs.

    Among many authors one may resemble a file by chance, and that must not count against its writer.
    """
    ratios = np.exp(log_ratios_of(probabilities))
    others = ratios.sum(axis=-1, keepdims=True) - ratios
    shares: Floats = ratios / (ratios + LINE_UP - 1 + STRANGER_PRIOR * others)
    return shares


def log_odds(probability: Floats | float) -> Floats:
    bounded = np.clip(probability, _TINY, 1 - _NEXT_TO_NOTHING)
    odds: Floats = np.log(bounded) - np.log1p(-bounded)
    return odds


def probability_at(log_odds: float) -> float:
    return float(np.exp(-np.logaddexp(0, -log_odds)))
