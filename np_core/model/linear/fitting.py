"""Fits the linear model: one support-vector machine for each author, on sparse binary features.

On the `strict` form, whose every feature is weak, naive Bayes weights do better than the machines'.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize

from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.linear.scorer import Linear
from np_core.model.linear.svm import fit_svms, strongest
from np_core.system.arrays import Floats, Hashes, Indices

_KEPT_ODDS = 5_000
_HABIT_BOOST = 1.5  # makes up for the doubt below
_ABSENCE = 0.7  # a task may give a habit no occasion, so its absence says less
_ODDS_UNIT = 50  # brings these scores near the machines'
_KEPT_PROFILE = 1_000
# Imagined further chances for a feature to recur, taken only by luck: two sightings are not yet a habit.
_DOUBT = 30
_LEAST_RECURRENCE = 1e-8  # less may be rounding, and a weight that is divided by its scale would overflow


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


def fit_linear(
    table: Table,
    chosen: Indices,
    labels: Indices,
    author_count: int,
    seed: int,
    by_odds: bool = False,
    origins: Indices | None = None,
) -> Linear:
    """Fit on the chosen rows alone: vocabulary, scales and weights.

    Rows with the same origin are versions of one file. They share its weight, so a habit counts only as far
    as it lasts through them.
    """
    present, labels = table.rows[chosen], labels[chosen]
    _, first, file_of, versions = np.unique(
        chosen if origins is None else origins[chosen],
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    rows, parts = np.arange(len(labels)), (1 / versions[file_of]).astype(np.float32)
    membership = sparse.csr_matrix((parts, (labels, rows)), (author_count, len(labels)))
    file_counts = np.bincount(labels[first], minlength=author_count)
    counts = membership @ present
    by_file = present if len(first) == len(labels) else sparse.csr_matrix((parts, (file_of, rows))) @ present
    by_chance, recurrence = _habit_rates(counts, by_file, file_counts)
    kept = np.flatnonzero(recurrence > _LEAST_RECURRENCE)
    counts, by_chance, recurrence = counts[:, kept], by_chance[kept], recurrence[kept]
    # Rarity times recurrence, which leaves out what belongs to a task rather than to a person.
    scales = ((1 - np.log(by_chance + 1 / (len(first) + 1))) * np.sqrt(recurrence)).astype(np.float32)
    weights: list[Floats] = [np.zeros((2, 0))] * author_count
    profiles = list(weights)
    intercepts = np.where(file_counts > 0, -1, -np.inf)
    offsets, masses, cohesion = np.zeros((3, author_count))
    if len(kept) and np.count_nonzero(file_counts) > 1:
        files = normalize(present[:, kept] @ sparse.diags(scales), copy=False).tocsr()
        del present, by_file
        sums, machines = membership @ files, {} if by_odds else fit_svms(files, labels, seed)
        for author in np.flatnonzero(file_counts).tolist():
            total, count = sums[author].toarray()[0], file_counts[author]
            if by_odds:
                weights[author], offsets[author] = _log_odds(
                    counts[author], count, by_chance, recurrence, scales
                )
            else:
                weights[author], intercepts[author] = machines[author].weights, machines[author].intercept
            length = np.sqrt(np.sum(total.astype(np.float64) ** 2))
            places, shares = profiles[author] = strongest(total / (length or 1), _KEPT_PROFILE)
            masses[author] = np.sum(shares * scales[places.astype(np.intp)])
            cohesion[author] = (length**2 - count) / max(count * (count - 1), 1)
    return Linear(
        table.columns[kept],
        scales,
        _by_feature(weights, len(kept)),
        intercepts.astype(np.float32),
        offsets.astype(np.float32),
        _by_feature(profiles, len(kept)),
        masses.astype(np.float32),
        cohesion.astype(np.float32),
    )


def _habit_rates(counts: Any, by_file: Any, file_counts: Indices) -> tuple[Floats, Floats]:
    """Each feature's share of all files, and how much more often it recurs in its author's others."""
    frequency = np.asarray(counts.sum(axis=0), np.float64)[0]
    pairs, with_itself = (np.asarray(part.power(2).sum(axis=0), np.float64)[0] for part in (counts, by_file))
    repeats = pairs - with_itself
    chances = counts.T @ np.maximum(file_counts - 1, 0)
    by_chance = frequency / (file_counts.sum() + 1)
    return by_chance, np.maximum(repeats - chances * by_chance, 0) / (chances + _DOUBT) / (1 - by_chance)


def _log_odds(
    sightings: Any, files: int, by_chance: Floats, recurrence: Floats, scales: NDArray[np.float32]
) -> tuple[Floats, float]:
    """Naive Bayes weights, and the score of a file with no feature.

    An author's rate for a feature is drawn from a beta distribution around everyone's, which is the wider
    the more the feature recurs.
    """
    places, seen = sightings.indices, sightings.data
    common, habit = by_chance[places], np.clip(_HABIT_BOOST * recurrence[places], 0.01, 0.9)
    prior = (1 - habit) / habit
    if_present = np.log1p(seen / (prior * common)) / _ODDS_UNIT
    if_absent = _ABSENCE * np.log1p(-seen / (prior * (1 - common) + files)) / _ODDS_UNIT
    kept = np.argsort(if_absent - if_present, kind="stable")[:_KEPT_ODDS]
    values = (if_present - if_absent) / scales[places]
    return np.stack([places[kept], values[kept]]), float(if_absent[kept].sum())


def _by_feature(by_author: list[Floats], feature_count: int) -> SparseWeights:
    features, values = np.concatenate(by_author, axis=1)
    authors = np.repeat(np.arange(len(by_author)), [entries.shape[1] for entries in by_author])
    order = np.argsort(features, kind="stable")
    starts = np.searchsorted(features[order], np.arange(feature_count + 1))
    return SparseWeights(
        starts.astype(np.uint32), authors[order].astype(np.uint16), values[order].astype(np.float16)
    )
