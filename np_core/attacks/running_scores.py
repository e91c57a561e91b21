"""Scores one program after another, by the few features in which each differs from the last."""

import numpy as np

from np_core.model.linear.profiles import LEVELS, Profiles
from np_core.system.arrays import Floats, Hashes, places_in


class RunningScores:
    """Gives what `Profiles.score` does. Its sums are of whole numbers, so no error builds up in them."""

    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._features: Hashes = np.zeros(0, np.uint32)
        self._by_level = np.zeros(LEVELS, np.intp)
        self._totals = np.zeros(profiles.files.size)

    def of(self, features: Hashes) -> Floats:
        changed = np.setxor1d(self._features, features, assume_unique=True)
        _, is_gained = places_in(features, changed)
        gained = self._profiles.tally(changed[is_gained])
        lost = self._profiles.tally(changed[~is_gained])
        self._by_level += gained.by_level - lost.by_level
        self._totals += gained.totals - lost.totals
        self._features = features
        return self._profiles.of_tally(self._by_level, self._totals)
