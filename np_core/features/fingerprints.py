"""MinHash fingerprints, which find a file's duplicates and edited copies without comparing every pair."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from np_core.features.ngrams import MIN_SHINGLES
from np_core.system.arrays import Floats, Hashes, Indices, repeated, union, without

SKETCH_LENGTH = 128

_DUPLICATE = 0.8  # the share of all shingles that two files have in common
_EDITED_COPY = 0.4  # the same, of their own shingles
_PART_OF_COPY = 0.7  # the share of the smaller file's own shingles that the larger one has
_LEAST_OVERLAP = 0.15  # below this, the estimate of that share is noise
_TEMPLATE_FILES = 3  # of one author, or both of two
_STARTER_AUTHORS = 3, 5  # all of a corpus's, within these bounds
_MIXERS = (np.arange(1, SKETCH_LENGTH + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)) | np.uint64(1)

_Sketches = NDArray[np.uint16]
_Mask = NDArray[np.bool_]


def sketch(shingles: Hashes) -> _Sketches:
    lowest = np.full(SKETCH_LENGTH, np.iinfo(np.uint64).max, np.uint64)
    for start in range(0, len(shingles), 4096):
        mixed = np.outer(shingles[start : start + 4096].astype(np.uint64), _MIXERS)
        mixed ^= mixed >> np.uint64(32)
        mixed *= np.uint64(0xD6E8FEB86659FD93)
        lowest = np.minimum(lowest, mixed.min(axis=0))
    return (lowest >> np.uint64(16)).astype(np.uint16)


@dataclass(frozen=True)
class Fingerprints:
    """A file is known by its own shingles: those outside its author's template and any starter code."""

    sketches: _Sketches  # a row for each file
    sizes: NDArray[np.uint32]
    common: Hashes
    # Where too little is its own, or its author has no second file to show the template, a file is known
    # by all its shingles, and only a near duplicate counts as its copy.
    is_whole: _Mask

    def rows(self, kept: Indices) -> "Fingerprints":
        parts = self.sketches[kept], self.sizes[kept], self.is_whole[kept]
        return replace(self, sketches=parts[0], sizes=parts[1], is_whole=parts[2])

    def original_of(self, shingles: Hashes) -> int | None:
        """The file that these shingles most look like an edited, extended or shortened copy of."""
        likeness = self.likeness(shingles)
        return int(likeness.argmax()) if likeness.any() else None

    def likeness(self, shingles: Hashes, whole_from: float | None = None) -> Floats:
        """The overlap with each file that these shingles are a copy of, and 0 for the others."""
        own = without(shingles, self.common)
        overlap = _overlap(self.sketches, sketch(own))
        is_copy = _is_copy(overlap, self.sizes, np.array(len(own)))
        if self.is_whole.any():
            overlap[self.is_whole] = _overlap(self.sketches[self.is_whole], sketch(shingles))
            is_copy[self.is_whole] = overlap[self.is_whole] >= (whole_from or _DUPLICATE)
        likeness: Floats = overlap * is_copy
        return likeness


def fingerprint(files: Sequence[Hashes], authors: Sequence[str]) -> tuple[Fingerprints, Indices]:
    """With a number for each file, which it shares with its copies."""
    whole = _sketches(files)
    sizes = np.array([*map(len, files)], np.uint32)
    duplicates = _links(whole, sizes, 4, lambda overlap, *_: overlap >= _DUPLICATE)
    distinct: defaultdict[str, dict[int, Hashes]] = defaultdict(dict)
    first_author: dict[int, str] = {}
    for shingles, author, group in zip(
        files, authors, _components(duplicates, len(files)).tolist(), strict=True
    ):
        distinct[author].setdefault(group, shingles)
        first_author.setdefault(group, author)
    templates = (
        repeated(own_files.values(), min(max(len(own_files), 2), _TEMPLATE_FILES))
        for own_files in distinct.values()
    )
    by_author = (
        union(own_runs for group, own_runs in own.items() if first_author[group] == author)
        for author, own in distinct.items()
    )
    common = union([*templates, repeated(by_author, int(np.clip(len(distinct), *_STARTER_AUTHORS)))])
    own = [without(shingles, common) for shingles in files]
    is_whole = np.array(
        [
            len(own_runs) < MIN_SHINGLES or len(distinct[author]) == 1
            for own_runs, author in zip(own, authors, strict=True)
        ],
        bool,
    )
    rows = np.flatnonzero(~is_whole)
    sketches = whole.copy()
    sketches[rows], sizes[rows] = _sketches([own[row] for row in rows]), [len(own[row]) for row in rows]
    copies = rows[_links(sketches[rows], sizes[rows], 1, _is_copy)]
    groups = _components(np.concatenate([duplicates, copies], axis=1), len(files))
    return Fingerprints(sketches, sizes, common, is_whole), groups


def _sketches(files: Sequence[Hashes]) -> _Sketches:
    return np.array([*map(sketch, files)], np.uint16).reshape(-1, SKETCH_LENGTH)


def _overlap(some: _Sketches, others: _Sketches) -> Floats:
    overlap: Floats = (some == others).view(np.uint8).sum(axis=1, dtype=np.uint8) / SKETCH_LENGTH
    return overlap


def _is_copy(overlap: Floats, sizes: NDArray[np.uint32], other_sizes: NDArray[np.uint32]) -> _Mask:
    shared = overlap / (1 + overlap) * (sizes.astype(np.int64) + other_sizes)
    is_part = (shared >= _PART_OF_COPY * np.minimum(sizes, other_sizes)) & (overlap >= _LEAST_OVERLAP)
    is_copy: _Mask = (overlap >= _EDITED_COPY) | is_part
    return is_copy


def _links(
    sketches: _Sketches, sizes: NDArray[np.uint32], band: int, are_linked: Callable[..., _Mask]
) -> Indices:
    """Two rows of numbers. Only files that agree in a whole band of their sketches are compared."""
    pairs = [np.zeros((2, 0), np.intp)]
    for start in range(0, SKETCH_LENGTH, band):
        keys = np.ascontiguousarray(sketches[:, start : start + band]).view(f"u{2 * band}")[:, 0]
        # Within a bucket, files of like size become neighbours.
        order = np.lexsort((sizes, keys))
        for distance in (1, 2, 3):
            near = np.stack([order[:-distance], order[distance:]])
            if (near := near[:, keys[near[0]] == keys[near[1]]]).size:
                pairs.append(near[:, are_linked(_overlap(*sketches[near]), *sizes[near])])
    return np.concatenate(pairs, axis=1)


def _components(links: Indices, count: int) -> Indices:
    if not links.size:  # a comparison of two files need not wait for SciPy
        return np.arange(count)
    from scipy.sparse import coo_matrix, csgraph

    graph = coo_matrix((np.ones(links.shape[1]), tuple(links)), shape=(count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)
