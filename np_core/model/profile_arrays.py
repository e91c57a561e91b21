"""A view's profiles as named arrays, and back. Its folds differ little, so they are stored as one table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.linear.profiles import LEVELS, USUAL_LEVEL, Profiles
from np_core.model.scorer_arrays import checked, require
from np_core.system.arrays import Hashes, Indices, union

_BY_PROFILE = ("files", "absences", "offsets")
_Array = NDArray[Any]


def profile_arrays(view: str, scorers: Sequence[Profiles]) -> dict[str, _Array]:
    """A scorer's weight is stored as its gap below the highest scorer's, plus 1; or as 0 if it has none."""
    vocabulary = union(profiles.vocabulary for profiles in scorers)

    def cells_of(scorer: Profiles) -> NDArray[np.int64]:
        places = vocabulary.searchsorted(scorer.vocabulary).astype(np.int64)
        cells = np.repeat(places << 16, np.diff(scorer.weights.starts))
        cells |= scorer.weights.authors
        return cells

    cells = np.zeros(0, np.int64)
    for scorer in scorers:
        cells = np.concatenate([cells, cells_of(scorer)])
        cells.sort(kind="stable")  # which merges the two sorted parts
        is_first = np.ones(len(cells), bool)
        is_first[1:] = cells[1:] != cells[:-1]
        cells = cells[is_first]

    weights = np.zeros((len(scorers), len(cells)), np.uint8)
    levels = np.full((len(scorers), len(vocabulary)), USUAL_LEVEL, np.uint8)
    for number, scorer in enumerate(scorers):
        weights[number, cells.searchsorted(cells_of(scorer))] = scorer.weights.values
        levels[number, vocabulary.searchsorted(scorer.vocabulary)] = scorer.levels
    highest = weights.max(axis=0)
    top_levels = levels.max(axis=0)
    arrays: dict[str, _Array] = {
        f"{view}/vocabulary": _by_byte(np.diff(vocabulary, prepend=np.uint32(0))),
        f"{view}/sizes": _by_byte(np.bincount(cells >> 16, minlength=len(vocabulary)).astype(np.uint32)),
        f"{view}/profiles": _by_byte(cells.astype(np.uint16)),
        f"{view}/weights": highest,
        f"{view}/levels": top_levels,
    }
    for number, scorer in enumerate(scorers):
        arrays[f"{view}/{number}/weights"] = (highest - weights[number] + 1) * (weights[number] > 0)
        arrays[f"{view}/{number}/levels"] = top_levels - levels[number]
        arrays |= {f"{view}/{number}/{name}": getattr(scorer, name) for name in _BY_PROFILE}
    return arrays


class _Table(NamedTuple):
    """What all the scorers of a view share."""

    vocabulary: Hashes
    starts: Indices  # of each feature's cells, and then their end
    profiles: _Array  # for each cell
    highest: _Array
    top_levels: _Array


class StoredProfiles:
    """Reads the scorers of one view. The table that they share is unpacked once, for the first of them."""

    def __init__(self, arrays: Mapping[str, _Array], view: str, author_count: int) -> None:
        self._arrays = arrays
        self._view = view
        self._author_count = author_count

    def read(self, number: int) -> Profiles:
        arrays = self._arrays
        table = self._table
        own = f"{self._view}/{number}"
        files = checked(arrays, f"{own}/files", np.float32, self._author_count, None)
        absences, offsets = (
            checked(arrays, f"{own}/{name}", np.float32, *files.shape) for name in _BY_PROFILE[1:]
        )
        require(files.size and np.all(files >= 0) and np.all(absences >= 0), f"{own}/files")
        require(int(table.profiles.max(initial=0)) < files.size, f"{self._view}/profiles")
        gaps = checked(arrays, f"{own}/weights", np.uint8, len(table.profiles))
        levels = table.top_levels - checked(arrays, f"{own}/levels", np.uint8, len(table.vocabulary))
        require(np.all(levels < LEVELS), f"{own}/levels")
        is_weighted = gaps > 0
        weighted_before = np.zeros(len(gaps) + 1, np.uint32)
        weighted_before[1:] = is_weighted
        weighted_before.cumsum(dtype=np.uint32, out=weighted_before)
        cells = np.flatnonzero(is_weighted)
        values = (table.highest - gaps + 1).take(cells)
        weights = SparseWeights(weighted_before.take(table.starts), table.profiles.take(cells), values)
        return Profiles(table.vocabulary, levels, weights, files, absences, offsets).trimmed()

    @cached_property
    def _table(self) -> _Table:
        arrays = self._arrays
        view = self._view
        vocabulary = np.cumsum(_joined(arrays, f"{view}/vocabulary", 4, None), dtype=np.uint32)
        require(np.all(vocabulary[1:] > vocabulary[:-1]), f"{view}/vocabulary")
        starts = np.zeros(len(vocabulary) + 1, np.intp)
        starts[1:] = _joined(arrays, f"{view}/sizes", 4, len(vocabulary))
        starts.cumsum(out=starts)
        profiles = _joined(arrays, f"{view}/profiles", 2, int(starts[-1]))
        highest = checked(arrays, f"{view}/weights", np.uint8, len(profiles))
        top_levels = checked(arrays, f"{view}/levels", np.uint8, len(vocabulary))
        return _Table(vocabulary, starts, profiles, highest, top_levels)


def _by_byte(numbers: _Array) -> _Array:
    """A row for each byte, the lowest first. That compresses a quarter better."""
    return np.array([numbers >> 8 * byte for byte in range(numbers.itemsize)]).astype(np.uint8)


def _joined(arrays: Mapping[str, _Array], name: str, size: int, length: int | None) -> _Array:
    rows = checked(arrays, name, np.uint8, size, length)
    numbers = np.empty(rows.shape[1], f"<u{size}")
    for byte, row in enumerate(rows):
        numbers.view(np.uint8)[byte::size] = row
    return numbers
