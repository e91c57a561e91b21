"""Divides a long record into groups of like files. People change their templates and their editors."""

from collections.abc import Sequence

import numpy as np

from np_core.model.background.rates import Mixture, Rates
from np_core.system.arrays import Hashes, HashIndex, Indices, union

_COMMON = 0.2  # features in more of the crowd's files cost time and divide nothing


def periods(files: Sequence[Hashes], count: int, rates: Rates, mixture: Mixture) -> list[Indices]:
    """At most so many groups, by Ward's method, in the order of their first files."""
    if count == 1:
        return [np.arange(len(files))]
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse import csr_matrix

    keys = union(files)
    shares, recurrence = rates.at(keys, mixture)
    scales = (1 - np.log(shares)) * np.sqrt(recurrence + 0.01)
    telling = np.flatnonzero(shares < _COMMON)
    places, found = HashIndex(keys[telling]).find(np.concatenate(files))
    starts = found.searchsorted(np.cumsum([0, *map(len, files)]))
    table = csr_matrix((scales[telling][places], places, starts), (len(files), len(telling)))
    products = (table @ table.T).toarray()
    lengths = np.sqrt(products.diagonal()).clip(1e-9)
    cosines = (products / np.outer(lengths, lengths))[np.triu_indices(len(files), 1)]
    groups = fcluster(linkage(np.sqrt((2 - 2 * cosines).clip(0)), "ward"), count, "maxclust")
    return [np.flatnonzero(groups == group) for group in dict.fromkeys(groups.tolist())]
