"""What every learner says of a file."""

from dataclasses import dataclass, field

import numpy as np

from np_core.system.arrays import Floats


def softmax(values: Floats) -> Floats:
    powers: Floats = np.exp(values - values.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Scores:
    by_author: Floats  # minus infinity for an author that the model did not learn
    # The two best scores; then, for the best author: the file's likeness to their files, the share of their
    # habits that it shows, and their files' likeness to each other. Profiles need none.
    evidence: Floats = field(default_factory=lambda: np.zeros(0))
