"""Finds the files that share rare runs of tokens, through an index of the runs rather than pair by pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Hashes, Indices, places_in, union

# A run is what the task makes common once more than this share of the people have it, within these bounds.
_COMMON_SHARE, _COMMON_PEOPLE = 0.5, (2, 10)
_AT_ONCE = 20_000  # entries, so that the work stays in the processor's cache
_TAG_BITS, _HOLDERS = 6, 0b1111


@dataclass(frozen=True)
class Overlaps:
    """For each pair: a new file, then another person's file, which is numbered after the new ones if past."""

    firsts: Indices
    seconds: Indices
    weights: Floats  # a run that two people have counts 1, and one that n have 1 / (n - 1)
    shares: Floats  # of the weight of the smaller file


def overlaps(new: Sequence[Hashes], past: Sequence[Hashes], people: Indices, least_runs: int = 1) -> Overlaps:
    """`people` has a number for each new file, then for each past one."""
    wanted = union(new) if past else np.zeros(0, np.uint32)
    sets = [*new, *(runs[places_in(wanted, runs)[1]] for runs in past)]
    by_person = np.argsort(people, kind="stable")  # within a run, a person's files then come together
    places = np.argsort(by_person).astype(np.uint32)
    entries = np.concatenate(sets, dtype=np.uint64)
    entries <<= 32
    entries |= np.repeat(places, [*map(len, sets)])
    entries.sort()
    most = int(np.clip(_COMMON_SHARE * len(set(people[: len(new)].tolist())), *_COMMON_PEOPLE))
    cuts = entries.searchsorted(entries[_AT_ONCE::_AT_ONCE] >> 32 << 32)
    parts = [_links(part, by_person, people, len(new), most) for part in np.split(entries, cuts)]
    sizes = np.sum([part.sizes for part in parts], axis=0)
    sizes[len(new) :] = [*map(len, past)]
    links = np.concatenate([part.links for part in parts])
    links.sort()
    pairs = links >> _TAG_BITS
    counts = np.diff(np.flatnonzero(np.diff(pairs, prepend=-1)), append=len(pairs))
    links, counts = links[np.repeat(counts >= least_runs, counts)], counts[counts >= least_runs]
    starts = np.cumsum(counts) - counts
    firsts, seconds = np.divmod(links[starts] >> _TAG_BITS, len(sets))
    weights = 1 / (links >> 2 & _HOLDERS)
    # A file's size takes in as much of its person's template as the other has taken over.
    shared, *templates = (np.add.reduceat(weights * it, starts) for it in (1, links & 1, links >> 1 & 1))
    smaller = np.minimum(sizes[firsts] + templates[0], sizes[seconds] + templates[1] * (seconds < len(new)))
    return Overlaps(firsts, seconds, shared, shared / np.maximum(smaller, shared))


class _Links(NamedTuple):
    sizes: Floats  # for each file, the weight of the runs that are new for its person
    links: Indices  # for each run of a pair: the pair, the run's holders less one, and for which it is old


def _links(entries: NDArray[np.uint64], by_place: Indices, people: Indices, new: int, most: int) -> _Links:
    files = by_place[entries.astype(np.uint32)]
    starts_run = np.diff(entries >> 32, prepend=np.uint64(2**32)) != 0
    starts_person = starts_run | (np.diff(people[files], prepend=-1) != 0)
    runs, holdings = np.cumsum(starts_run) - 1, np.cumsum(starts_person) - 1
    others = np.bincount(runs, starts_person).astype(np.intp)[runs] - 1
    is_old = np.bincount(holdings, files >= new)[holdings] > 0  # its person's template, or past work
    sizes = np.bincount(files, ((others < most) & ~is_old) / np.maximum(others, 1), len(people))
    rare = np.flatnonzero((others > 0) & (others < most))
    one, two = (rare[it] for it in _pairs_within(runs[rare]))
    counts = (holdings[one] != holdings[two]) & ~(is_old[one] & is_old[two])
    one, two = one[counts], two[counts]
    low, high = np.where(files[one] < files[two], [one, two], [two, one])
    tags = others[low] << 2 | is_old[high] << 1 | is_old[low]
    return _Links(sizes.astype(np.float64), (files[low] * len(people) + files[high]) << _TAG_BITS | tags)


def _pairs_within(groups: NDArray[np.int64]) -> tuple[Indices, Indices]:
    """Each place with every later one of its group. The groups are sorted."""
    places = np.arange(len(groups))
    counts = groups.searchsorted(groups, side="right") - places - 1
    ones = np.repeat(places, counts)
    return ones, ones + 1 + np.arange(len(ones)) - np.repeat(np.cumsum(counts) - counts, counts)
