"""The scorer of layout: the cosine of a file's vector and the mean of an author's.

Layout features come in bundles that the subject switches on and off together. Profiles count each feature by
itself, while the background's projection has learned the bundles.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.model.background.crowd import projection
from np_core.model.background.projection import Vectors
from np_core.model.common.scores import Scores
from np_core.model.evidence.cohorts import trust_in
from np_core.system.arrays import Hashes, Indices, without


@dataclass(frozen=True)
class Centroids:
    projection_identity: NDArray[np.uint32]
    ignored: Hashes  # the base code's features
    origin: Vectors  # the crowd's mean
    house_style: Vectors  # what the corpus's authors share beyond that
    authors: NDArray[np.float16]  # a unit vector for each, or zeros for one who was not learned

    @property
    def is_usable(self) -> bool:
        return bool(np.array_equal(self.projection_identity, projection().identity))

    def score(self, features: Hashes, excluding: int | None = None) -> Scores:
        scores = self.of_vectors(projection().of(without(features, self.ignored)))
        if excluding is not None:
            scores[excluding] = -np.inf
        return Scores(scores)

    def of_vectors(self, vectors: Vectors) -> NDArray[np.float64]:
        authors = self._widened
        cosines = _unit(_unit(vectors - self.origin) - self.house_style) @ authors.T
        return np.where(authors.any(axis=1), cosines, -np.inf).astype(np.float64)

    @cached_property
    def _widened(self) -> Vectors:
        return self.authors.astype(np.float32)


def fit_centroids(
    identity: NDArray[np.uint32],
    vectors: Vectors,
    origin: Vectors,
    ignored: Hashes,
    rows: Indices,
    labels: Indices,
    author_count: int,
) -> Centroids:
    """Learns from the chosen rows alone. `identity` is that of the projection which made the vectors."""
    files = _unit(vectors[rows] - origin)
    writers = labels[rows]
    counts = np.bincount(writers, minlength=author_count)
    authors = int(np.count_nonzero(counts))
    mean = (1 / counts[writers]) @ files / max(authors, 1)  # each author counts the same
    house_style = (trust_in(max(authors - 1, 0)) * mean).astype(np.float32)
    sums = np.zeros((author_count, len(origin)), np.float32)
    np.add.at(sums, writers, _unit(files - house_style))
    return Centroids(identity, ignored, origin, house_style, _unit(sums).astype(np.float16))


def _unit(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return units
