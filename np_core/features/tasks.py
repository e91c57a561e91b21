"""Finds the files that solve one task, by the rare code that they share."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from np_core.system.arrays import Floats, Hashes, HashIndex, Indices, union

NO_TASK = -1
LEAST_WRITERS = 8  # fewer cannot show what a task makes common

_MOST_BY_ONE = 1 / 3  # of a task's files; more is a person's own project, or their tries
_ALIKE = 0.05  # the cosine of two solutions is about 0.2, and that of two tasks' files 0.02
_AT_ONCE = 3_000  # files, each of which is set against every other
_ROWS_AT_ONCE = 256


def find_tasks(files: Sequence[Hashes], writers: Indices, weigh: Callable[[Hashes], Floats]) -> Indices:
    """Numbers each file's task from 0, or gives `NO_TASK`. `weigh` says how much features tell of a task."""
    tasks = np.full(len(files), NO_TASK, np.intp)
    for part in np.array_split(np.arange(len(files)), 1 + len(files) // _AT_ONCE):
        if len(set(writers[part])) < LEAST_WRITERS:
            continue
        clusters = _clusters(_distances([files[row] for row in part], writers[part], weigh))
        for cluster in np.flatnonzero(np.bincount(clusters) >= LEAST_WRITERS):
            rows = part[clusters == cluster]
            if is_by_many(writers[rows]):
                tasks[rows] = tasks.max() + 1
    return tasks


def is_by_many(writers: Indices) -> bool:
    _, counts = np.unique(writers, return_counts=True)
    return len(counts) >= LEAST_WRITERS and bool(counts.max() <= _MOST_BY_ONE * len(writers))


def _clusters(distances: Floats) -> Indices:
    from scipy.cluster.hierarchy import fcluster, linkage  # most scans have no use for it

    clusters: Indices = fcluster(linkage(distances, "average"), 1 - _ALIKE, "distance")
    return clusters


def _distances(files: Sequence[Hashes], writers: Indices, weigh: Callable[[Hashes], Floats]) -> Floats:
    """Gives 1 less the cosine for each file and each later one, in the order that SciPy takes."""
    table = _weighted_table(files, weigh)
    lengths = np.zeros(len(files))
    distances = np.empty(len(files) * (len(files) - 1) // 2)
    end = len(distances)
    # From the last rows to the first, since a row needs the lengths of those after it.
    for start in reversed(range(0, len(files), _ROWS_AT_ONCE)):
        products = (table[start : start + _ROWS_AT_ONCE] @ table[start:].T).toarray()
        lengths[start : start + len(products)] = np.sqrt(products.diagonal()).clip(1e-9)
        for row in reversed(range(start, start + len(products))):
            cosines = products[row - start, row - start + 1 :] / (lengths[row] * lengths[row + 1 :])
            cosines[writers[row + 1 :] == writers[row]] = 0  # what one person's files share is style
            distances[end - len(cosines) : end] = 1 - cosines.clip(max=1)
            end -= len(cosines)
    return distances


def _weighted_table(files: Sequence[Hashes], weigh: Callable[[Hashes], Floats]) -> Any:
    """Gives a sparse row for each file. Features that weigh nothing are left out, since they are many."""
    from scipy.sparse import csr_matrix

    features = union(files)
    weights = weigh(features)
    telling = np.flatnonzero(weights)
    index = HashIndex(features[telling])
    places = [index.find(file)[0].astype(np.int32) for file in files]
    columns = np.concatenate(places)
    starts = np.cumsum([0, *map(len, places)])
    return csr_matrix((weights[telling][columns], columns, starts), (len(files), len(telling)))
