"""Weights that most authors lack."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Indices, spans

_COMMON_SHARE = 1 / 8  # of the authors


class _CommonFeatures(NamedTuple):
    """The few features that many authors have a weight for. They hold nearly all that a file adds up."""

    features: Indices
    table: NDArray[Any]  # a row for each, and a column for each author up to the last who has any weight
    least_authors: int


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
        """Adds up each author's weights, which must be whole numbers."""
        is_common, common_rows = self._split(features)
        rows, _ = self._rows(features[~is_common])
        totals = np.bincount(self.authors.take(rows), self.values.take(rows), author_count).astype(np.float64)
        table = self._common.table
        totals[: table.shape[1]] += table.take(common_rows, axis=0).sum(axis=0, dtype=np.uint32)
        return totals

    def totals_of_subsets(self, features: Indices, subsets: NDArray[np.bool_], author_count: int) -> Floats:
        """Gives a row of `totals` for each row of `subsets`, which says which of the features count."""
        from scipy.sparse import csc_matrix  # a single file need not wait for it

        is_common, common_rows = self._split(features)
        rows, counts = self._rows(features[~is_common])
        entries = self.values.take(rows), self.authors.take(rows), np.append(0, np.cumsum(counts))
        rare = csc_matrix(entries, (author_count, len(counts)))
        totals: Floats = (rare @ subsets.compress(~is_common, axis=1).T.astype(np.float64, order="C")).T
        # Single precision is exact for whole numbers up to 16 million, which no author's weights reach.
        table = self._common.table.take(common_rows, axis=0).astype(np.float32)
        totals[:, : table.shape[1]] += subsets.compress(is_common, axis=1).astype(np.float32) @ table
        return totals

    def of_author(self, features: Indices, author: int) -> tuple[Indices, NDArray[Any]]:
        """Which of these features one author has a weight for, and those weights."""
        is_common, common_rows = self._split(features)
        weights = np.zeros(len(features), self.values.dtype)
        if author < self._common.table.shape[1]:
            weights[is_common] = self._common.table[common_rows, author]
        rare = np.flatnonzero(~is_common)
        rows, counts = self._rows(features[rare])
        is_own = self.authors.take(rows) == author
        weights[np.repeat(rare, counts)[is_own]] = self.values.take(rows[is_own])
        weighted = np.flatnonzero(weights)
        return weighted, weights[weighted]

    @cached_property
    def _common(self) -> _CommonFeatures:
        width = int(self.authors.max(initial=0)) + 1
        least_authors = int(_COMMON_SHARE * width) + 2
        features = np.flatnonzero(np.diff(self.starts) >= least_authors)
        rows, counts = self._rows(features)
        table = np.zeros((len(features), width), self.values.dtype)
        cells = np.repeat(np.arange(len(features)) * width, counts) + self.authors.take(rows)
        table.put(cells, self.values.take(rows))
        return _CommonFeatures(features, table, least_authors)

    def _split(self, features: Indices) -> tuple[NDArray[np.bool_], Indices]:
        """Says which of the features are common, and gives the rows of those in the table."""
        is_common = self.starts.take(features + 1) - self.starts.take(features) >= self._common.least_authors
        return is_common, self._common.features.searchsorted(features[is_common])

    def _rows(self, features: Indices) -> tuple[Indices, Indices]:
        first = self.starts[features].astype(np.intp)
        counts = self.starts[features + 1].astype(np.intp) - first
        return spans(first, counts), counts
