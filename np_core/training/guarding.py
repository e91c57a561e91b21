"""How much of its accuracy on honest files a model can spend on withstanding disguise."""

import numpy as np

from np_core.model.evidence.combination import ByChannel
from np_core.model.weighing import Guard, Weighing
from np_core.system.arrays import Floats, Indices

# What a guard must leave of the honest files, unless fewer are right or named without it.
_RIGHT = 0.97
_NAMED = 0.89
_EASES = np.arange(0, 4.1, 0.5)
_NAME_FROM = np.arange(5.5, -0.1, -0.25)
_LEAST_FILES = 20


def strongest_guard(plain: Weighing, scores: ByChannel, writers: Indices) -> Guard | None:
    """`scores` has a row for each held-out file. None where no guard leaves enough."""
    if len(writers) < _LEAST_FILES:
        return None

    def shares(weighing: Weighing) -> Floats:
        probabilities = weighing.probabilities(scores)
        is_right = probabilities.argmax(axis=1) == writers
        return np.array(
            [is_right.mean(), (is_right & (probabilities.max(axis=1) > weighing.name_above)).mean()]
        )

    needed = np.minimum(shares(plain), [_RIGHT, _NAMED])
    for ease in _EASES.tolist():
        guards = [Guard(ease, level) for level in _NAME_FROM.tolist()]
        if (shares(plain.guarded(guards[-1])) >= needed).all():
            return next(guard for guard in guards if (shares(plain.guarded(guard)) >= needed).all())
    return None
