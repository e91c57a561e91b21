"""The shortlist: as few authors as will hold a file's writer nine times in ten."""

from collections.abc import Sequence

import numpy as np

from np_core.model.evidence.thresholds import threshold
from np_core.system.arrays import Floats, Indices

COVERAGE = 0.9

_NEVER_RULED_OUT = 0.05  # however easy the held-out files were


def shortlist_bar(honest: Sequence[float]) -> float | None:
    """From the probabilities that held-out files gave their writers. None with too few."""
    bar = threshold(honest, 1 - COVERAGE)
    return None if bar is None else min(bar, _NEVER_RULED_OUT)


def shortlisted(probabilities: Floats, bar: float | None) -> Indices:
    """Without a bar the probabilities are taken at their word. An author that was not scored stays in."""
    order = np.argsort(-probabilities, kind="stable")
    ranked = probabilities[order]
    is_in = ranked >= bar if bar is not None else np.cumsum(ranked) - ranked < COVERAGE * ranked.sum()
    listed: Indices = order[is_in | (ranked == 0)]
    return listed
