"""MinHash fingerprints, which find a file's duplicates and edited copies without comparing every pair."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Hashes

SKETCH_LENGTH = 128

_BAND = 4
_DUPLICATE = 0.7  # the share of all shingles that two files have in common
_EDITED_COPY = 0.4
_PART_OF_COPY = 0.7  # the share of the smaller file's shingles that the larger one has
_LEAST_OVERLAP = 0.15  # below this, the estimate of that share is noise
_MIXERS = (np.arange(1, SKETCH_LENGTH + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)) | np.uint64(1)


def sketch(shingles: Hashes) -> NDArray[np.uint16]:
    lowest = np.full(SKETCH_LENGTH, np.iinfo(np.uint64).max, np.uint64)
    for start in range(0, len(shingles), 4096):
        mixed = np.outer(shingles[start : start + 4096].astype(np.uint64), _MIXERS)
        mixed ^= mixed >> np.uint64(32)
        mixed *= np.uint64(0xD6E8FEB86659FD93)
        lowest = np.minimum(lowest, mixed.min(axis=0))
    return (lowest >> np.uint64(16)).astype(np.uint16)


@dataclass(frozen=True)
class Fingerprints:
    sketches: NDArray[np.uint16]  # a row for each file
    sizes: NDArray[np.uint32]

    @classmethod
    def of(cls, files: Sequence[Hashes]) -> "Fingerprints":
        sketches = np.array([sketch(shingles) for shingles in files], np.uint16).reshape(-1, SKETCH_LENGTH)
        return cls(sketches, np.array([len(shingles) for shingles in files], np.uint32))

    def original_of(self, shingles: Hashes) -> int | None:
        """The file that these shingles most look like an edited, extended or shortened copy of."""
        agreements = (self.sketches == sketch(shingles)).view(np.uint8)
        overlap = agreements.sum(axis=1, dtype=np.uint8) / SKETCH_LENGTH
        shared = overlap / (1 + overlap) * (self.sizes.astype(np.int64) + len(shingles))
        is_part = (shared >= _PART_OF_COPY * np.minimum(self.sizes, len(shingles))) & (
            overlap >= _LEAST_OVERLAP
        )
        is_copy = (overlap >= _EDITED_COPY) | is_part
        return int(np.argmax(overlap * is_copy)) if is_copy.any() else None

    def duplicate_groups(self) -> NDArray[np.intp]:
        """A number for each file, which it shares with its duplicates."""
        from scipy.sparse import coo_matrix, csgraph

        count = len(self.sizes)
        pairs = []
        for start in range(0, SKETCH_LENGTH, _BAND):
            keys = np.ascontiguousarray(self.sketches[:, start : start + _BAND]).view(np.uint64)[:, 0]
            # Within a bucket, files of like size become neighbours.
            order = np.lexsort((self.sizes, keys))
            for distance in (1, 2, 3):
                near = np.stack([order[:-distance], order[distance:]])
                near = near[:, keys[near[0]] == keys[near[1]]]
                pairs.append(
                    near[:, (self.sketches[near[0]] == self.sketches[near[1]]).mean(axis=1) >= _DUPLICATE]
                )
        links = np.concatenate(pairs, axis=1)
        graph = coo_matrix((np.ones(links.shape[1]), tuple(links)), shape=(count, count))
        return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)
