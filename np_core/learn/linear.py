"""A fitted linear model. It predicts with NumPy alone; `fitting` makes one with scikit-learn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.learn.features import Hashes

Floats = NDArray[np.float64]


def softmax(values: Floats) -> Floats:
    powers: Floats = np.exp(values - values.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


@dataclass(frozen=True)
class SparseWeights:
    """For each feature, the authors that have a weight for it: rows `starts[n]` to `starts[n + 1]`."""

    starts: NDArray[np.uint32]
    authors: NDArray[np.uint16]
    values: NDArray[np.float16]

    def rows(self, features: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """All the rows of these features, and how many each has."""
        first = self.starts[features].astype(np.intp)
        counts = self.starts[features + 1].astype(np.intp) - first
        return np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum()), counts

    def dot(self, features: NDArray[np.intp], amounts: Floats, author_count: int) -> Floats:
        rows, counts = self.rows(features)
        products = self.values.take(rows) * np.repeat(amounts, counts)
        return np.bincount(self.authors.take(rows), products, author_count).astype(np.float64)

    def of_author(
        self, features: NDArray[np.intp], author: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float16]]:
        """Which of these features one author has a weight for, and those weights."""
        rows, counts = self.rows(features)
        own = np.flatnonzero(self.authors.take(rows) == author)
        return np.searchsorted(np.cumsum(counts), own, side="right"), self.values[rows[own]]


@dataclass(frozen=True)
class Scores:
    by_author: Floats  # minus infinity for an author that the model did not learn
    # The two best scores; then, for the best author: the file's likeness to their files, the share of their
    # habits that it shows, and their files' likeness to each other.
    evidence: Floats


@dataclass(frozen=True)
class Linear:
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

    def score(self, features: Hashes, excluding: int | None = None) -> Scores:
        places, amounts, length = self.amounts(features)
        count = len(self.intercepts)
        scores = self.weights.dot(places, amounts, count) + self.intercepts + self.offsets / length
        if excluding is not None:
            scores[excluding] = -np.inf
        best, second = np.argsort(-scores, kind="stable")[:2]
        shared, shares = self.profiles.of_author(places, best)
        likeness = np.sum(shares * amounts[shared])
        # -1 is the score that training gives to other people's files.
        leaders = np.nan_to_num(scores[[best, second]], neginf=-1)
        coverage = likeness * length / (self.masses[best] or 1)
        return Scores(scores, np.array([*leaders, likeness, coverage, self.cohesion[best]]))
