"""Kernel ridge regression on samples in the order of time.

It keeps the inverse of the kernel's Cholesky factor. Its first rows are the model of the first samples
alone, so a sample can be added, or scored by only those before it, without fitting anything again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, Indices
from np_core.system.languages import Language

_PENALTY = 0.3
_MOSTLY_PROJECTS = Mixture(project=0.9)
_ROW = np.uint64(0xFFFFFFFF)


@dataclass(frozen=True)
class Ridge:
    entries: NDArray[np.uint64] = field(default_factory=lambda: np.zeros(0, np.uint64))  # a feature, a sample
    sizes: Floats = field(default_factory=lambda: np.zeros(0))  # each sample's number of features
    lengths: Floats = field(default_factory=lambda: np.zeros(0))
    inverse: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, 0), np.float32))

    @property
    def features(self) -> Hashes:
        """Lists those that any sample has."""
        return np.unique((self.entries >> 32).astype(np.uint32))

    def first(self, count: int) -> "Ridge":
        if count == len(self.sizes):
            return self
        entries = self.entries[self.entries & _ROW < count]
        return Ridge(entries, self.sizes[:count], self.lengths[:count], self.inverse[:count, :count])

    def extended(self, samples: Sequence[Hashes]) -> "Ridge":
        old = len(self.sizes)
        count = len(self.sizes) + len(samples)
        entries = (sample.astype(np.uint64) << 32 | np.uint64(row) for row, sample in enumerate(samples, old))
        grown = Ridge(
            np.sort(np.concatenate([self.entries, *entries]), kind="stable"),
            np.append(self.sizes, [*map(len, samples)]),
            np.append(self.lengths, [np.sqrt(_squared_weights(sample).sum()) for sample in samples]),
            np.zeros((count, count), np.float32),
        )
        grown.inverse[:old, :old] = self.inverse
        for row, features in enumerate(samples, old):
            explained, weights = grown._solved(features, row)
            rest = np.sqrt(1 + _PENALTY - explained @ explained)
            grown.inverse[row, :row] = -weights / rest
            grown.inverse[row, row] = 1 / rest
        return grown

    def scores(self, features: Hashes, labels: Indices) -> Floats:
        """For each label, by as many of the first samples as there are labels. One that they lack gets 0."""
        return np.bincount(labels, self._solved(features, len(labels))[1]).astype(np.float64)

    def shared(self, features: Hashes, count: int) -> tuple[Indices, Indices]:
        """Pairs of a feature's place and one of the first samples that has it."""
        keys = features.astype(np.uint64) << 32
        starts = self.entries.searchsorted(keys)
        counts = self.entries.searchsorted(keys | np.uint64(count)) - starts
        places = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        return np.repeat(np.arange(len(features)), counts), (self.entries[places] & _ROW).astype(np.intp)

    def _solved(self, features: Hashes, count: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The sample's row of the factor, and the weight that it gives each earlier sample's label."""
        squares = _squared_weights(features)
        (places, rows) = self.shared(features, count)
        cosines = np.bincount(rows, squares[places], count) / (self.lengths[:count] * np.sqrt(squares.sum()))
        inverse = self.inverse[:count, :count]
        explained = inverse @ cosines.astype(np.float32)
        return explained, explained @ inverse


def _squared_weights(features: Hashes) -> Floats:
    """A feature counts by how rare it is in the crowd, and how much it recurs within an author.

    All samples need the same weights, so those of C++ serve for C too.
    """
    shares, recurrence = background(Language.CPP).views[Form.RAW].at(features, _MOSTLY_PROJECTS)
    squares: Floats = (1 - np.log(shares)) ** 2 * (recurrence + 0.01)
    return squares
