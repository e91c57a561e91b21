"""Finds the files that share rare runs of tokens, through an index of the runs rather than pair by pair."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Hashes, Indices, places_in, union

# A run is what the task makes common once more than this share of the people have it, within these bounds.
_COMMON_SHARE, _COMMON_PEOPLE = 0.5, (2, 10)


@dataclass(frozen=True)
class Overlaps:
    """For each pair: a new file, then another person's file, which is numbered after the new ones if past."""

    firsts: Indices
    seconds: Indices
    weights: Floats  # a run that two people have counts 1, and one that n have 1 / (n - 1)
    shares: Floats  # of the weight of the smaller file


def overlaps(new: Sequence[Hashes], past: Sequence[Hashes], people: Indices) -> Overlaps:
    """`people` has a number for each new file, then for each past one."""
    wanted = union(new) if past else np.zeros(0, np.uint32)
    sets = [*new, *(runs[places_in(wanted, runs)[1]] for runs in past)]
    by_person = np.argsort(people, kind="stable")  # within a run, a person's files then come together
    places = np.argsort(by_person).astype(np.uint64)
    entries = np.concatenate(
        [it.astype(np.uint64) << 32 | place for it, place in zip(sets, places, strict=True)]
    )
    entries.sort()
    files = by_person[entries.astype(np.uint32)]
    starts_run = np.diff(entries >> 32, prepend=np.uint64(2**32)) != 0
    starts_person = starts_run | (np.diff(people[files], prepend=-1) != 0)
    runs, holdings = np.cumsum(starts_run) - 1, np.cumsum(starts_person) - 1
    holders = np.bincount(runs, starts_person)[runs]
    is_old = np.bincount(holdings, files >= len(new))[holdings] > 0  # its person's template, or past work
    most = np.clip(_COMMON_SHARE * len(set(people[: len(new)].tolist())), *_COMMON_PEOPLE)
    weights = np.where(holders <= most, 1 / np.maximum(holders - 1, 1), 0)
    sizes = np.bincount(files, weights * ~is_old, len(sets)).astype(np.float64)
    sizes[len(new) :] = [*map(len, past)]
    rare = np.flatnonzero((holders > 1) & (weights > 0))
    ones, others = (rare[it] for it in _pairs_within(runs[rare]))
    counts = (holdings[ones] != holdings[others]) & ~(is_old[ones] & is_old[others])
    ones, others = ones[counts], others[counts]
    low, high = np.minimum(files[ones], files[others]), np.maximum(files[ones], files[others])
    pairs, which = np.unique(low * len(sets) + high, return_inverse=True)
    firsts, seconds = np.divmod(pairs, len(sets))
    shared = np.bincount(which, weights[ones]).astype(np.float64)

    def size_of(own: Indices) -> Floats:
        """With as much of its person's template as the other file has taken over."""
        is_template = np.where(files[ones] == own[which], is_old[ones], is_old[others]) & (
            own[which] < len(new)
        )
        found: Floats = sizes[own] + np.bincount(which, weights[ones] * is_template, len(own))
        return found

    return Overlaps(
        firsts, seconds, shared, shared / np.maximum(np.minimum(size_of(firsts), size_of(seconds)), shared)
    )


def _pairs_within(groups: NDArray[np.int64]) -> tuple[Indices, Indices]:
    """Each place with every later one of its group. The groups are sorted."""
    places = np.arange(len(groups))
    counts = groups.searchsorted(groups, side="right") - places - 1
    ones = np.repeat(places, counts)
    return ones, ones + 1 + np.arange(len(ones)) - np.repeat(np.cumsum(counts) - counts, counts)
