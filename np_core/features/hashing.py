"""Turns a sequence of texts into a number for each run of them."""

from collections.abc import Sequence
from typing import Final
from zlib import crc32

import numpy as np

from np_core.system.arrays import Hashes

_HASH: Final = np.dtype("<u8")
_MULTIPLIER: Final = np.array(0x9E3779B97F4A7C15, np.uint64)
_FOLD: Final = np.array(29, np.uint64)
_HALF: Final = np.array(32, np.uint64)
_MOST_KNOWN: Final = 1 << 15

# Nearly every text has come before. Compiled code reads a dictionary faster than it calls an `lru_cache`.
_known: Final[dict[str, bytes]] = {}


def hashed(texts: Sequence[str]) -> bytes:
    """Gives the texts' hashes one after another, so the results for the parts of a sequence can be joined."""
    return b"".join([_known.get(text) or _new_hash(text) for text in texts])


def _new_hash(text: str) -> bytes:
    if len(_known) >= _MOST_KNOWN:
        _known.clear()
    # Text outside ASCII depends on the file's encoding, which is no part of anyone's style.
    found = crc32(text.encode("ascii", "ignore")).to_bytes(_HASH.itemsize, "little")
    _known[text] = found
    return found


def runs_of(family: str, hashes: bytes, lengths: Sequence[int]) -> list[Hashes]:
    """Gives for each length, shortest first, the feature that starts at each place."""
    singles = np.frombuffer(hashes, _HASH)
    runs = np.full(len(singles) + 1, crc32(family.encode()), np.uint64)
    found = []
    for length in range(1, max(lengths) + 1):
        runs = runs[:-1] ^ singles[length - 1 :]
        runs *= _MULTIPLIER
        runs ^= runs >> _FOLD
        if length in lengths:
            found.append((runs >> _HALF).astype(np.uint32))
    return found
