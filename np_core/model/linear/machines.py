"""The linear model of file format 1: a support-vector machine for each author. It is only ever read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.model.common.scores import Scores
from np_core.model.common.sparse_weights import SparseWeights
from np_core.system.arrays import Floats, Hashes


@dataclass(frozen=True)
class Machines:
    vocabulary: Hashes
    scales: NDArray[np.float32]
    weights: SparseWeights
    intercepts: NDArray[np.float32]
    offsets: NDArray[np.float32]  # intercepts that shrink with a file's length, as its features do
    profiles: SparseWeights  # each author's mean file
    masses: NDArray[np.float32]  # what a file with every feature of a profile would add up to
    cohesion: NDArray[np.float32]

    def amounts(self, features: Hashes) -> tuple[NDArray[np.intp], Floats, float]:
        """The known features' places in the vocabulary, and their unit vector with its former length."""
        places = np.searchsorted(self.vocabulary, features)
        places = places[places < len(self.vocabulary)]
        places = places[self.vocabulary[places] == features[: len(places)]]
        amounts = self.scales[places].astype(np.float64)
        length = np.sqrt(np.sum(amounts**2)) or 1
        return places, amounts / length, length

    def contributions(self, features: Hashes, author: int) -> tuple[Hashes, Floats]:
        """The features that an author has a weight for, and what each adds to their score."""
        places, amounts, _ = self.amounts(features)
        weighted, weights = self.weights.of_author(places, author)
        return self.vocabulary[places[weighted]], weights * amounts[weighted]

    def by_author(self, places: NDArray[np.intp], amounts: Floats, length: float) -> Floats:
        return (
            self.weights.dot(places, amounts, len(self.intercepts)) + self.intercepts + self.offsets / length
        )

    def score(self, features: Hashes, excluding: int | None = None) -> Scores:
        places, amounts, length = self.amounts(features)
        scores = self.by_author(places, amounts, length)
        if excluding is not None:
            scores[excluding] = -np.inf
        best, second = np.argsort(-scores, kind="stable")[:2]
        shared, shares = self.profiles.of_author(places, best)
        likeness = np.sum(shares * amounts[shared])
        # -1 is the score that training gives to other people's files.
        leaders = [-1 if score == -np.inf else score for score in scores[[best, second]]]
        coverage = likeness * length / (self.masses[best] or 1)
        return Scores(scores, np.array([*leaders, likeness, coverage, self.cohesion[best]]))
