"""The shortlist: as few authors as will hold a file's writer nine times in ten."""

from collections.abc import Sequence

import numpy as np

from np_core.system.arrays import Floats, Indices

COVERAGE = 0.9

_NEVER_RULED_OUT = 0.05  # however easy the held-out files were


def shortlist_bar(honest: Sequence[float]) -> float | None:
    """From the probabilities that held-out files gave their writers. None with too few."""
    # A new honest file falls below the k-th lowest of n with a probability of at most k / (n + 1).
    rank = int((1 - COVERAGE) * (len(honest) + 1) + 1e-9)
    return min(float(sorted(honest)[rank - 1]), _NEVER_RULED_OUT) if rank else None


def shortlisted(probabilities: Floats, bar: float | None) -> Indices:
    """Without a bar the probabilities are taken at their word. An author that was not scored stays in."""
    order = np.argsort(-probabilities, kind="stable")
    ranked = probabilities[order]
    is_in = ranked >= bar if bar is not None else np.cumsum(ranked) - ranked < COVERAGE * ranked.sum()
    listed: Indices = order[is_in | (ranked == 0)]
    return listed
