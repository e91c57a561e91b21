"""A fitted linear model: for each author, how far each feature speaks for them against everyone else.

An author's rate for a feature is drawn from a beta distribution around the common rate, which is the wider
the more the feature recurs within authors. A score is the naive Bayes log-odds that this gives, over the
square root of all that was at stake, so that long and short files compare.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.model.background.rates import UNSEEN_RECURRENCE
from np_core.model.common.scores import Scores
from np_core.model.common.sparse_weights import SparseWeights
from np_core.system.arrays import Floats, Hashes, Indices, places_in

NOVELTY = 0.7  # a task may call for a new feature, or give a habit no occasion, so neither counts in full
WEIGHT_UNIT = 0.5  # nats
LEVELS = 20
IGNORED = 0  # the level of the base code's features

_HABIT_BOOST = 1.5  # makes up for the doubt with which recurrence is estimated
_LEAST_HABIT = 0.005
_MOST_HABIT = 0.9
_LOG_PRIORS = np.linspace(np.log(1 / _LEAST_HABIT - 1), np.log(1 / _MOST_HABIT - 1), LEVELS - 1)
# By level: how many of an author's files it takes to outweigh the common rate.
PRIOR_FILES = np.append(np.inf, np.exp(_LOG_PRIORS))


def levels_of(recurrence: Floats) -> NDArray[np.uint8]:
    log_priors = np.log(1 / np.clip(_HABIT_BOOST * recurrence, _LEAST_HABIT, _MOST_HABIT) - 1)
    steps = (log_priors - _LOG_PRIORS[0]) / (_LOG_PRIORS[1] - _LOG_PRIORS[0])
    levels: NDArray[np.uint8] = 1 + np.rint(steps).astype(np.uint8)
    return levels


USUAL_LEVEL = int(levels_of(np.array([UNSEEN_RECURRENCE]))[0])  # of a feature outside the vocabulary


class WeightTotals(NamedTuple):
    """All that scores are made from. It is whole numbers, so the tallies of disjoint sets add up exactly."""

    by_level: Indices  # how many features there are
    totals: Floats  # of their weights, for each profile


@dataclass(frozen=True)
class Profiles:
    vocabulary: Hashes
    levels: NDArray[np.uint8]  # of recurrence, for each feature
    weights: SparseWeights  # what it adds that a profile has the feature; its "authors" count profiles
    # A row for each author, and a column for each of their profiles. The best of these gives the score.
    files: NDArray[np.float32]  # what it counts for; 0 if there is none
    absences: NDArray[np.float32]  # what a file with none of its features would lose
    offsets: NDArray[np.float32]  # added to its score

    @cached_property
    def costs(self) -> Floats:
        """By level and profile: what a feature loses if the profile lacks it."""
        costs: Floats = np.log1p(self.files.ravel() / PRIOR_FILES[:, None])
        return costs

    def trimmed(self) -> "Profiles":
        """Without the features that count just as one outside the vocabulary does."""
        starts = self.weights.starts
        kept = np.flatnonzero((starts[1:] > starts[:-1]) | (self.levels != USUAL_LEVEL))
        weights = replace(self.weights, starts=np.append(starts.take(kept), starts[-1]))
        vocabulary = self.vocabulary.take(kept)
        levels = self.levels.take(kept)
        return replace(self, vocabulary=vocabulary, levels=levels, weights=weights)

    def tally(self, features: Hashes) -> WeightTotals:
        return self._tally(places_in(self.vocabulary, features)[0], len(features))

    def _tally(self, places: Indices, features: int) -> WeightTotals:
        by_level = np.bincount(self.levels.take(places), minlength=LEVELS)
        by_level[USUAL_LEVEL] += features - len(places)
        return WeightTotals(by_level, self.weights.totals(places, self.files.size))

    def of_tally(self, by_level: Indices, totals: Floats) -> Floats:
        """Gives each author's score."""
        scores, _ = self._profile_scores(by_level, totals)
        by_author: Floats = scores.reshape(self.files.shape).max(axis=1)
        return by_author

    def of_profiles(self, features: Hashes) -> tuple[Indices, Floats, Floats]:
        """The features' places in the vocabulary; and for each profile, the score and its divisor."""
        places, _ = places_in(self.vocabulary, features)
        return places, *self._profile_scores(*self._tally(places, len(features)))

    def _profile_scores(self, by_level: Indices, totals: Floats) -> tuple[Floats, Floats]:
        """Gives each profile's score, and its divisor."""
        stakes = np.maximum((by_level[:, None] * self.costs).sum(axis=0) + self.absences.ravel(), 1)
        log_odds = WEIGHT_UNIT * totals - NOVELTY * stakes
        divisors = np.sqrt(stakes)
        scores = log_odds / divisors + self.offsets.ravel()
        return np.where(self.files.ravel() > 0, scores, -np.inf), divisors

    def best_profiles(self, scores: Floats) -> Indices:
        """For each author."""
        authors, room = self.files.shape
        best: Indices = np.arange(authors) * room + scores.reshape(authors, room).argmax(axis=1)
        return best

    def best_profile(self, features: Hashes, author: int) -> int:
        if self.files.shape[1] == 1:  # there is no choice, so no one need be scored
            return author
        return int(self.best_profiles(self.of_profiles(features)[1])[author])

    def score(self, features: Hashes, excluding: int | None = None) -> Scores:
        scores = self.of_tally(*self.tally(features))
        if excluding is not None:
            scores[excluding] = -np.inf
        return Scores(scores)

    def contributions(self, features: Hashes, author: int) -> tuple[Hashes, Floats]:
        """The features that an author has a weight for, and what each adds to their score."""
        places, _ = places_in(self.vocabulary, features)
        profile = self.best_profile(features, author)
        weighted, weights = self.weights.of_author(places, profile)
        places = places[weighted]
        net = WEIGHT_UNIT * weights - NOVELTY * self.costs[self.levels[places], profile]
        return self.vocabulary[places], net
