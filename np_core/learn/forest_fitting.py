"""Fits the random forest of Caliskan et al., with the feature selection that Quiring et al. gave it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from np_core.learn.features import Hashes
from np_core.learn.forest import BY_RARITY, Forest, Rarity, lookup
from np_core.learn.forest_features import BLOCK_SHIFT, Measures
from np_core.learn.linear import Floats, SparseWeights

Indices = NDArray[np.intp]

_TREES = 300
# Published as 1 nat among 204 authors. As a share of the labels' entropy it suits any number of them.
_LEAST_INFORMATION = 1 / np.log(204)


def fit_forest(
    files: Sequence[Measures], chosen: Indices, labels: Indices, author_count: int, seed: int
) -> Forest:
    """Fit on the chosen rows alone: rarities, selection and trees."""
    rarity, columns, table = tabulate([files[row] for row in chosen], labels[chosen])
    return stored(grow(table, labels[chosen], seed), rarity, columns, author_count)


def tabulate(files: Sequence[Measures], labels: Indices) -> tuple[Rarity, Hashes, NDArray[np.float32]]:
    keys, counts = np.unique(np.concatenate([file["key"] for file in files]), return_counts=True)
    weighted = np.isin(keys >> BLOCK_SHIFT, list(BY_RARITY))
    rarity = Rarity(
        keys[weighted], (np.log((1 + len(files)) / (1 + counts[weighted])) + 1).astype(np.float32)
    )
    extended = [rarity.extend(file) for file in files]
    columns = _informative(extended, labels)
    return rarity, columns, np.stack([lookup(file["key"], file["value"], columns) for file in extended])


def grow(table: NDArray[np.float32], labels: Indices, seed: int) -> Any:
    return RandomForestClassifier(_TREES, max_features="sqrt", random_state=seed).fit(table, labels)


def _informative(files: Sequence[Measures], labels: Indices) -> Hashes:
    """By mutual information with the author, where each distinct value of a feature is a category."""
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
    by_value, by_both, by_author = spread(values), spread(values, authors), spread(authors)
    own = sizes[authors[by_author[2]]]
    absent = _n_log_n(len(files) - np.bincount(columns).astype(np.float64)) - (
        _n_log_n(sizes).sum() + total(by_author[0], _n_log_n(own - by_author[1]) - _n_log_n(own))
    )
    present = total(by_value[0], _n_log_n(by_value[1])) - total(by_both[0], _n_log_n(by_both[1]))
    entropy = np.log(len(files)) - _n_log_n(sizes).sum() / len(files)
    information = entropy - (present + absent) / len(files)
    return keys[information >= min(_LEAST_INFORMATION * entropy, information.max())]  # type: ignore[no-any-return]


def _n_log_n(counts: Floats) -> Floats:
    return counts * np.log(np.maximum(counts, 1))


def stored(fitted: Any, rarity: Rarity, columns: Hashes, author_count: int) -> Forest:
    trees = [estimator.tree_ for estimator in fitted.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])
    rights, cast = [], []
    for root, tree in zip(roots, trees, strict=False):
        is_leaf = tree.children_right < 0
        rights.append(np.where(is_leaf, 0, tree.children_right + root))
        nodes, classes = np.nonzero(tree.value[:, 0] * is_leaf[:, None])
        cast.append((nodes + root, fitted.classes_[classes], tree.value[nodes, 0, classes]))
    nodes, authors, shares = map(np.concatenate, zip(*cast, strict=True))
    exact = np.concatenate([tree.threshold for tree in trees])
    rounded = exact.astype(np.float32)
    return Forest(
        rarity,
        columns,
        roots[:-1].astype(np.uint32),
        np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.uint32),
        # Rounding down keeps every comparison with a float32 as it was.
        np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded),
        np.concatenate(rights).astype(np.uint32),
        SparseWeights(
            np.searchsorted(nodes, np.arange(roots[-1] + 1)).astype(np.uint32),
            authors.astype(np.uint16),
            shares.astype(np.float16),
        ),
        np.isin(np.arange(author_count), fitted.classes_),
    )
