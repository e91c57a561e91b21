"""Sets every threshold from honest work, for a stated rate of false alarms."""

from collections.abc import Iterable

# It is set below the 3% that is promised, since new files differ more than held-out ones.
FALSE_MISMATCHES = 0.015


def threshold(honest: Iterable[float], rate: float) -> float | None:
    """Gives the value that a new honest one falls below at this rate or less. None if there are too few."""
    lowest = sorted(honest)
    # A new value falls below the k-th lowest of n with a probability of at most k / (n + 1).
    rank = int(rate * (len(lowest) + 1) + 1e-9)
    return float(lowest[rank - 1]) if rank else None


def threshold_or_lowest(honest: Iterable[float], rate: float) -> float:
    values = list(honest)
    found = threshold(values, rate)
    return float(min(values)) if found is None else found


def upper_threshold(values: Iterable[float], rate: float) -> float:
    """Gives the value that a new one exceeds at this rate; with too few, the highest."""
    return -threshold_or_lowest((-value for value in values), rate)
