"""Finds the files that solve one task, by the rare code that they share."""

from collections.abc import Callable, Sequence

import numpy as np

from np_core.system.arrays import Floats, Hashes, Indices

NO_TASK = -1
LEAST_WRITERS = 8  # fewer cannot show what a task makes common

_MOST_BY_ONE = 1 / 3  # of a task's files; more is a person's own project, or their tries
_ALIKE = 0.05  # the cosine of two solutions is about 0.2, and that of two tasks' files 0.02
_AT_ONCE = 3_000  # files, each of which is set against every other


def find_tasks(files: Sequence[Hashes], writers: Indices, weigh: Callable[[Hashes], Floats]) -> Indices:
    """Numbers each file's task from 0, or gives `NO_TASK`. `weigh` says how much features tell of a task."""
    tasks = np.full(len(files), NO_TASK, np.intp)
    for part in np.array_split(np.arange(len(files)), 1 + len(files) // _AT_ONCE):
        if len(set(writers[part])) < LEAST_WRITERS:
            continue
        clusters = _clusters(_cosines([files[row] for row in part], weigh), writers[part])
        for cluster in np.flatnonzero(np.bincount(clusters) >= LEAST_WRITERS):
            rows = part[clusters == cluster]
            if is_by_many(writers[rows]):
                tasks[rows] = tasks.max() + 1
    return tasks


def is_by_many(writers: Indices) -> bool:
    _, counts = np.unique(writers, return_counts=True)
    return len(counts) >= LEAST_WRITERS and bool(counts.max() <= _MOST_BY_ONE * len(writers))


def _clusters(cosines: Floats, writers: Indices) -> Indices:
    from scipy.cluster.hierarchy import fcluster, linkage  # most scans have no use for it

    cosines[writers[:, None] == writers] = 0  # what one person's files share is style
    tree = linkage(1 - cosines[np.triu_indices(len(writers), 1)].clip(max=1), "average")
    clusters: Indices = fcluster(tree, 1 - _ALIKE, "distance")
    return clusters


def _cosines(files: Sequence[Hashes], weigh: Callable[[Hashes], Floats]) -> Floats:
    from scipy.sparse import csr_matrix

    features, places = np.unique(np.concatenate(files), return_inverse=True)
    starts = np.cumsum([0, *map(len, files)])
    table = csr_matrix((weigh(features)[places], places, starts), (len(files), len(features)))
    products = (table @ table.T).toarray()
    lengths = np.sqrt(products.diagonal()).clip(1e-9)
    cosines: Floats = products / np.outer(lengths, lengths)
    return cosines
