"""Weights that most authors lack."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Indices


@dataclass(frozen=True)
class SparseWeights:
    """For each feature, the authors that have a weight for it: rows `starts[n]` to `starts[n + 1]`."""

    starts: NDArray[np.uint32]
    authors: NDArray[np.uint16]
    values: NDArray[Any]

    def dot(self, features: Indices, amounts: Floats, author_count: int) -> Floats:
        rows, counts = self._rows(features)
        products = self.values.take(rows) * np.repeat(amounts, counts)
        return np.bincount(self.authors.take(rows), products, author_count).astype(np.float64)

    def totals(self, features: Indices, author_count: int) -> Floats:
        rows, _ = self._rows(features)
        return np.bincount(self.authors.take(rows), self.values.take(rows), author_count).astype(np.float64)

    def of_author(self, features: Indices, author: int) -> tuple[Indices, NDArray[Any]]:
        """Which of these features one author has a weight for, and those weights."""
        own = np.flatnonzero(self.authors == np.uint16(author))
        at = own.searchsorted(self.starts[features])
        weighted = np.flatnonzero(np.append(own, len(self.authors))[at] < self.starts[features + 1])
        return weighted, self.values[own[at[weighted]]]

    def _rows(self, features: Indices) -> tuple[Indices, Indices]:
        first = self.starts[features].astype(np.intp)
        counts = self.starts[features + 1].astype(np.intp) - first
        return np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum()), counts
