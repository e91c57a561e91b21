"""Fits the random forest of Caliskan et al., on Quiring et al.'s selection of features and on rarer ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier

from np_core.features.tree_measures import BLOCK_SHIFT, Measures, lookup
from np_core.model.common.information import information_shares, telling_by_presence
from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.forest.scorer import BY_RARITY, Forest, Rarity
from np_core.system.arrays import Hashes, Indices

_TREES = 300
# Published as 1 nat among 204 authors. As a share of the labels' entropy it suits any number of them.
_LEAST_INFORMATION = 1 / np.log(204)
_RARER_COLUMNS = 2500  # the published selection drops an author's own names, which are most of a normal form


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
    keys, shares = information_shares(extended, labels)
    published = keys[shares >= min(_LEAST_INFORMATION, shares.max())]
    columns = np.union1d(published, telling_by_presence(extended, labels, _RARER_COLUMNS))
    return rarity, columns, np.stack([lookup(file["key"], file["value"], columns) for file in extended])


def grow(table: NDArray[np.float32], labels: Indices, seed: int) -> Any:
    return RandomForestClassifier(_TREES, max_features="sqrt", random_state=seed).fit(table, labels)


def stored(fitted: Any, rarity: Rarity, columns: Hashes, author_count: int) -> Forest:
    trees = [estimator.tree_ for estimator in fitted.estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])
    rights = []
    cast = []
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
