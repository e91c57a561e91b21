"""A view's profiles as named arrays, and back. Its folds differ little, so they are stored as one table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from np_core.model.common.sparse_weights import SparseWeights
from np_core.model.linear.profiles import LEVELS, USUAL_LEVEL, Profiles
from np_core.model.scorer_arrays import checked, require
from np_core.system.arrays import union

_BY_PROFILE = ("files", "absences", "offsets")
_Array = NDArray[Any]


def profile_arrays(view: str, scorers: Sequence[Profiles]) -> dict[str, _Array]:
    """A scorer's weight is stored as its gap below the highest scorer's, plus 1; or as 0 if it has none."""
    vocabulary = union(it.vocabulary for it in scorers)

    def cells_of(scorer: Profiles) -> NDArray[np.int64]:
        features = np.repeat(vocabulary.searchsorted(scorer.vocabulary), np.diff(scorer.weights.starts))
        return features.astype(np.int64) << 16 | scorer.weights.authors

    cells = np.zeros(0, np.int64)
    for scorer in scorers:
        cells = np.sort(np.concatenate([cells, cells_of(scorer)]), kind="stable")
        cells = cells[np.diff(cells, prepend=-1) > 0]

    weights = np.zeros((len(scorers), len(cells)), np.uint8)
    levels = np.full((len(scorers), len(vocabulary)), USUAL_LEVEL, np.uint8)
    for number, scorer in enumerate(scorers):
        weights[number, cells.searchsorted(cells_of(scorer))] = scorer.weights.values
        levels[number, vocabulary.searchsorted(scorer.vocabulary)] = scorer.levels
    highest, top_levels = weights.max(axis=0), levels.max(axis=0)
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


def read_profiles(arrays: Mapping[str, _Array], view: str, number: int, author_count: int) -> Profiles:
    own = f"{view}/{number}"
    vocabulary = np.cumsum(_joined(arrays, f"{view}/vocabulary", 4, None), dtype=np.uint32)
    require(np.all(vocabulary[1:] > vocabulary[:-1]), f"{view}/vocabulary")
    ends = np.cumsum(_joined(arrays, f"{view}/sizes", 4, len(vocabulary)), dtype=np.int64)
    profiles = _joined(arrays, f"{view}/profiles", 2, int(ends.max(initial=0)))
    files = checked(arrays, f"{own}/files", np.float32, author_count, None)
    absences, offsets = (checked(arrays, f"{own}/{it}", np.float32, *files.shape) for it in _BY_PROFILE[1:])
    require(files.size and np.all(files >= 0) and np.all(absences >= 0), f"{own}/files")
    require(np.all(profiles < files.size), f"{view}/profiles")
    highest, gaps = (checked(arrays, f"{it}/weights", np.uint8, len(profiles)) for it in (view, own))
    levels = np.subtract(*(checked(arrays, f"{it}/levels", np.uint8, len(vocabulary)) for it in (view, own)))
    require(np.all(levels < LEVELS), f"{own}/levels")
    is_weighted = gaps > 0
    starts = np.append(np.uint32(0), np.cumsum(is_weighted, dtype=np.uint32))[np.append(0, ends)]
    weights = SparseWeights(
        starts, profiles.compress(is_weighted), (highest - gaps + 1).compress(is_weighted)
    )
    return Profiles(vocabulary, levels, weights, files, absences, offsets).trimmed()


def _by_byte(numbers: _Array) -> _Array:
    """A row for each byte, the lowest first. That compresses a quarter better."""
    return np.array([numbers >> 8 * byte for byte in range(numbers.itemsize)]).astype(np.uint8)


def _joined(arrays: Mapping[str, _Array], name: str, size: int, length: int | None) -> _Array:
    rows = checked(arrays, name, np.uint8, size, length)
    numbers: _Array = rows[0].astype(f"u{size}")
    for byte in range(1, size):
        numbers |= rows[byte].astype(numbers.dtype) << 8 * byte
    return numbers
