"""The link from new code to one person's earlier commits, against outsiders' code."""

from dataclasses import dataclass

import numpy as np

from np_core.features.fragments import Fragment
from np_core.model.commits.fits import HALF_WEIGHT, FeatureCounts, against_outsiders
from np_core.model.commits.ridge import Ridge
from np_core.system.arrays import Floats, Hashes, Indices, places_in

# New work has new words, so an honest fit is often a little below 0. Another project's commits and contest
# programs are above this about once in a hundred, and a few lines of them about once in ten.
_LINKED_FROM = -0.4


@dataclass(frozen=True)
class FeatureHistory:
    """How many earlier commits show each feature. Unlike the ridge, it is small enough for a worker."""

    features: Hashes
    tally: FeatureCounts

    @classmethod
    def of(cls, ridge: Ridge, labels: Indices, person: int) -> "FeatureHistory":
        features = ridge.features
        return cls(features, FeatureCounts.of(ridge, labels, person, features))

    def link(self, code: Fragment) -> float:
        """Gives a number that is above 0 if the code fits these commits better than outsiders' code does."""
        weight = len(code.tokens) / (len(code.tokens) + HALF_WEIGHT)
        return float(against_outsiders(code, self._tally_of).min() - _LINKED_FROM * weight)

    def _tally_of(self, features: Hashes) -> FeatureCounts:
        places, is_known = places_in(self.features, features)

        def picked(counts: Floats) -> Floats:
            found = np.zeros(len(features))
            found[is_known] = counts[places]
            return found

        return self.tally._replace(own=picked(self.tally.own), everyone=picked(self.tally.everyone))
