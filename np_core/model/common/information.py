"""Mutual information with the author, by which the forest and the LSTM select their features."""

from collections.abc import Sequence

import numpy as np

from np_core.features.tree_measures import Measures
from np_core.system.arrays import Floats, Hashes, Indices


def information_shares(files: Sequence[Measures], labels: Indices) -> tuple[Hashes, Floats]:
    """Each feature, and the share of the labels' entropy that it explains, with each value a category."""
    entries = np.concatenate(files)
    authors = np.repeat(labels, [len(file) for file in files])
    keys, columns = np.unique(entries["key"], return_inverse=True)
    sizes = np.bincount(labels).astype(np.float64)
    values = np.unique(entries["value"], return_inverse=True)[1]

    def spread(*parts: Indices) -> tuple[Indices, Floats, Indices]:
        """The column, size and first entry of each group that agrees in column and in these parts."""
        group = np.ravel_multi_index((columns, *parts), [int(part.max()) + 1 for part in (columns, *parts)])
        _, first, size = np.unique(group, return_index=True, return_counts=True)
        return columns[first], size.astype(np.float64), first

    def total(column: Indices, amounts: Floats) -> Floats:
        return np.bincount(column, amounts, len(keys)).astype(np.float64)

    # With c(n) = n log n: N H(author | value) = sum of c(value's size) - sum of c(size of value and author).
    by_value = spread(values)
    by_both = spread(values, authors)
    by_author = spread(authors)
    own = sizes[authors[by_author[2]]]
    absent = _n_log_n(len(files) - np.bincount(columns).astype(np.float64)) - (
        _n_log_n(sizes).sum() + total(by_author[0], _n_log_n(own - by_author[1]) - _n_log_n(own))
    )
    present = total(by_value[0], _n_log_n(by_value[1])) - total(by_both[0], _n_log_n(by_both[1]))
    entropy = np.log(len(files)) - _n_log_n(sizes).sum() / len(files)
    return keys, 1 - (present + absent) / len(files) / entropy


def telling_by_presence(files: Sequence[Measures], labels: Indices, count: int) -> Hashes:
    """Weighted values all differ, so by them the commonest features would seem to tell the most."""
    keys, shares = information_shares(list(map(_presence, files)), labels)
    return np.sort(keys[np.argsort(-shares, kind="stable")[:count]])


def _presence(file: Measures) -> Measures:
    present = file.copy()
    present["value"] = 1
    return present


def _n_log_n(counts: Floats) -> Floats:
    return counts * np.log(np.maximum(counts, 1))
