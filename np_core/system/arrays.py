"""The kinds of array that the layers pass to each other, and sets of hashes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]  # sorted, without repeats
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def union(sets: Iterable[Hashes]) -> Hashes:
    """By sorting, which is several times as fast as NumPy's own way for these."""
    hashes = np.concatenate([np.zeros(0, np.uint32), *sets])
    hashes.sort()
    return np.concatenate([hashes[:1], hashes[1:].compress(hashes[1:] != hashes[:-1])])


def repeated(sets: Iterable[Hashes], least: int) -> Hashes:
    """What is in at least so many of the sets, which must be 2 or more."""
    hashes = np.concatenate([np.zeros(0, np.uint32), *sets])
    hashes.sort()
    later = hashes[least - 1 :]
    return union([later[later == hashes[: len(later)]]])


def places_in(table: Hashes, keys: Hashes) -> tuple[Indices, NDArray[np.bool_]]:
    """The places of those keys that the table has, and which keys those are."""
    places = table.searchsorted(keys)
    is_found = table.take(places, mode="clip") == keys if len(table) else np.zeros(len(keys), bool)
    return places[is_found], is_found


def without(hashes: Hashes, excluded: Hashes) -> Hashes:
    return hashes[~places_in(excluded, hashes)[1]] if len(excluded) else hashes
