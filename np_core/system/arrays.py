"""The kinds of array that the layers pass to each other, and sets of hashes."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]  # sorted, without repeats
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


_Number = TypeVar("_Number", bound=np.integer)


def distinct(numbers: NDArray[_Number]) -> NDArray[_Number]:
    """Sorts them in place and gives each once, which is several times as fast as `np.unique`."""
    numbers.sort()
    return np.concatenate([numbers[:1], numbers[1:].compress(numbers[1:] != numbers[:-1])])


def spans(starts: Indices, lengths: Indices) -> Indices:
    """Gives the places in each of these ranges, one range after another."""
    places: Indices = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return places


def union(sets: Iterable[Hashes]) -> Hashes:
    return distinct(np.concatenate([np.zeros(0, np.uint32), *sets]))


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
    return places.compress(is_found), is_found


class HashIndex:
    """For a large table that is asked about many keys. A key's first bits lead to its place, or near it."""

    def __init__(self, table: Hashes) -> None:
        bits = min(len(table).bit_length() + 1, 31)  # so most hashes are alone with their first bits
        self._table = table
        self._shift = np.uint32(32 - bits)
        self._starts = np.zeros(2**bits + 1, np.uint32)
        np.add.at(self._starts[1:], table >> self._shift, np.uint32(1))
        self._starts.cumsum(dtype=np.uint32, out=self._starts)

    def find(self, keys: Hashes) -> tuple[Indices, Indices]:
        """Gives the places of those keys that the table has, and their places among the keys."""
        table = self._table
        if not len(table):
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        places = self._starts.take(keys >> self._shift).astype(np.intp)
        places += table.take(places, mode="clip") < keys
        further = np.flatnonzero(table.take(places, mode="clip") < keys)
        places[further] = table.searchsorted(keys[further])
        found = np.flatnonzero(table.take(places, mode="clip") == keys)
        return places.take(found), found


def without(hashes: Hashes, excluded: Hashes) -> Hashes:
    return hashes.compress(~places_in(excluded, hashes)[1]) if len(excluded) else hashes
