"""Fits the linear model: one support-vector machine for each author, on sparse binary features.

Each machine sees its author's files and only the other files that most resemble them, and keeps only its
strongest weights. So time and size grow with the number of files, not with its square.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from np_core.learn.features import Hashes
from np_core.learn.linear import Floats, Linear, SparseWeights

Indices = NDArray[np.intp]

_MIN_RIVALS = 150
_RIVALS_PER_FILE = 4
_KEPT_WEIGHTS = 3_000
_KEPT_PROFILE = 1_000
# Imagined further chances for a feature to recur, taken only by luck: two sightings are not yet a habit.
_DOUBT = 30


@dataclass(frozen=True)
class Table:
    """Files by features. A feature of one file alone can never be a habit, and has no column."""

    columns: Hashes
    rows: Any  # a CSR matrix

    @classmethod
    def of(cls, files: Sequence[Hashes]) -> "Table":
        everything = np.sort(np.concatenate(files))
        columns = np.unique(everything[1:][everything[1:] == everything[:-1]])
        del everything
        padded = np.append(columns, np.uint32(0))
        found = []
        for features in files:
            places = np.searchsorted(columns, features).astype(np.int32)
            found.append(places[(padded[places] == features) & (places < len(columns))])
        starts = np.cumsum([0, *map(len, found)])
        entries = (np.ones(starts[-1], np.float32), np.concatenate(found), starts)
        return cls(columns, sparse.csr_matrix(entries, shape=(len(files), len(columns))))


def fit_linear(table: Table, chosen: Indices, labels: Indices, author_count: int, seed: int) -> Linear:
    """Fit on the chosen rows alone: vocabulary, scales and weights."""
    present, labels = table.rows[chosen], labels[chosen]
    ones = np.ones(len(labels), np.float32)
    membership = sparse.csr_matrix((ones, (labels, np.arange(len(labels)))), (author_count, len(labels)))
    file_counts = np.bincount(labels, minlength=author_count)
    scales = _habit_scales(membership @ present, file_counts)
    kept = np.flatnonzero(scales)
    weights: list[Floats] = [np.zeros((2, 0))] * author_count
    profiles = list(weights)
    intercepts = np.where(file_counts > 0, -1, -np.inf)
    masses, cohesion = np.zeros((2, author_count))
    if len(kept) and np.count_nonzero(file_counts) > 1:
        files = normalize(present[:, kept] @ sparse.diags(scales[kept]), copy=False).tocsr()
        sums = membership @ files
        for author in np.flatnonzero(file_counts):
            total, count = sums[author].toarray()[0], file_counts[author]
            machine = _separate(files, labels == author, total, seed)
            weights[author], intercepts[author] = (
                _strongest(machine.coef_[0], _KEPT_WEIGHTS),
                machine.intercept_[0],
            )
            length = np.sqrt(np.sum(total.astype(np.float64) ** 2))
            places, shares = profiles[author] = _strongest(total / (length or 1), _KEPT_PROFILE)
            masses[author] = np.sum(shares * scales[kept[places.astype(np.intp)]])
            cohesion[author] = (length**2 - count) / max(count * (count - 1), 1)
    return Linear(
        table.columns[kept],
        scales[kept],
        _by_feature(weights, len(kept)),
        intercepts.astype(np.float32),
        _by_feature(profiles, len(kept)),
        masses.astype(np.float32),
        cohesion.astype(np.float32),
    )


def _habit_scales(counts: Any, file_counts: Indices) -> NDArray[np.float32]:
    """Rarity, times how much more often than by chance a feature recurs in its author's other files.

    That leaves out what belongs to a task rather than to a person.
    """
    total = file_counts.sum()
    frequency = np.asarray(counts.sum(axis=0), np.float64)[0]
    repeats = np.asarray(counts.multiply(counts).sum(axis=0))[0] - frequency
    chances = counts.T @ np.maximum(file_counts - 1, 0)
    by_chance = frequency / (total + 1)
    recurrence = np.maximum(repeats - chances * by_chance, 0) / (chances + _DOUBT) / (1 - by_chance)
    scales: Floats = (np.log((1 + total) / (1 + frequency)) + 1) * np.sqrt(recurrence)
    return scales.astype(np.float32)


def _separate(files: Any, is_own: NDArray[np.bool_], own_total: NDArray[np.float32], seed: int) -> LinearSVC:
    own_count = int(is_own.sum())
    likeness = np.where(is_own, np.inf, files @ own_total)
    rows = np.argsort(-likeness, kind="stable")[: own_count + max(_MIN_RIVALS, _RIVALS_PER_FILE * own_count)]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return LinearSVC(C=3, dual=True, tol=0.05, max_iter=30, random_state=seed).fit(
            files[rows], is_own[rows]
        )


def _strongest(dense: Floats, limit: int) -> Floats:
    """The places and the values of the largest entries."""
    places = np.flatnonzero(dense)
    if len(places) > limit:
        places = places[np.argpartition(-np.abs(dense[places]), limit)[:limit]]
    return np.stack([places, dense[places]])


def _by_feature(by_author: list[Floats], feature_count: int) -> SparseWeights:
    features, values = np.concatenate(by_author, axis=1)
    authors = np.repeat(np.arange(len(by_author)), [entries.shape[1] for entries in by_author])
    order = np.argsort(features, kind="stable")
    starts = np.searchsorted(features[order], np.arange(feature_count + 1))
    return SparseWeights(
        starts.astype(np.uint32), authors[order].astype(np.uint16), values[order].astype(np.float16)
    )
