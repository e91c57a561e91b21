"""Habits as the numbers under which a model counts them."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np

from np_core.system.arrays import Hashes


def habit_hashes(names: Iterable[object]) -> Hashes:
    return np.unique(np.array([habit_hash(name) for name in names], np.uint32))


def habit_hash(name: object) -> int:
    return crc32(str(name).encode("ascii", "ignore"))
