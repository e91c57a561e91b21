"""Weights that most authors lack."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats


@dataclass(frozen=True)
class SparseWeights:
    """For each feature, the authors that have a weight for it: rows `starts[n]` to `starts[n + 1]`."""

    starts: NDArray[np.uint32]
    authors: NDArray[np.uint16]
    values: NDArray[np.float16]

    def dot(self, features: NDArray[np.intp], amounts: Floats, author_count: int) -> Floats:
        first = self.starts[features].astype(np.intp)
        counts = self.starts[features + 1].astype(np.intp) - first
        rows = np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
        products = self.values.take(rows) * np.repeat(amounts, counts)
        return np.bincount(self.authors.take(rows), products, author_count).astype(np.float64)

    def of_author(
        self, features: NDArray[np.intp], author: int
    ) -> tuple[NDArray[np.intp], NDArray[np.float16]]:
        """Which of these features one author has a weight for, and those weights."""
        own = np.flatnonzero(self.authors == np.uint16(author))
        at = own.searchsorted(self.starts[features])
        weighted = np.flatnonzero(np.append(own, len(self.authors))[at] < self.starts[features + 1])
        return weighted, self.values[own[at[weighted]]]
