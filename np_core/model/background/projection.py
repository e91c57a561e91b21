"""Maps a file's layout to a short vector, in which what the subject explains counts little."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.model.background.rates import Mixture
from np_core.system.arrays import Hashes, places_in
from np_core.system.languages import Language

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Projection:
    keys: Hashes
    directions: NDArray[np.int8]  # a row for each feature
    scales: NDArray[np.float32]  # of those rows
    shares: NDArray[np.float32]  # by language and kind of code, the share of files that show each feature
    identity: NDArray[np.uint32]  # one number; vectors from different projections cannot be compared

    def of(self, features: Hashes) -> Vectors:
        places, _ = places_in(self.keys, features)
        vector: Vectors = self.scales.take(places) @ self.directions.take(places, axis=0).astype(np.float32)
        return vector

    def origin(self, language: Language, mixture: Mixture, ignored: Hashes) -> Vectors:
        """Gives the mean vector of the crowd's files, if these features are taken out of them."""
        weights = (mixture.shares @ self.shares[list(Language).index(language)]).astype(
            np.float32
        ) * self.scales
        weights[places_in(self.keys, ignored)[0]] = 0
        origin: Vectors = weights @ self.directions.astype(np.float32)
        return origin
