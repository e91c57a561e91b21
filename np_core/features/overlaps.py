"""Finds the files that share rare runs of tokens, through an index of the runs rather than pair by pair."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from np_core.system.arrays import Floats, Hashes, Indices, places_in, repeated, union

_ROWS_AT_ONCE = 256
_LEAST_WEIGHT = 4  # any two files have that much in common


class Overlap(NamedTuple):
    weight: float = 0  # a run that two people have counts 1, and one that n have 1 / sqrt(n - 1)
    share: float = 0  # of the geometric mean of the two files' weights
    part: float = 0  # of the smaller file's weight


class Overlaps(NamedTuple):
    """For each pair: a new file, then another person's file, which is numbered after the new ones if past."""

    firsts: Indices
    seconds: Indices
    weights: Floats
    shares: Floats
    parts: Floats

    def pairs(self, is_chosen: NDArray[np.bool_]) -> set[tuple[int, int]]:
        return set(zip(self.firsts[is_chosen].tolist(), self.seconds[is_chosen].tolist(), strict=True))

    def nearest_pairs(self, most: int) -> set[tuple[int, int]]:
        """Gives each file's pairs with the highest shares."""
        files = np.concatenate([self.firsts, self.seconds])
        order = np.lexsort((-np.tile(self.shares, 2), files))
        ranks = np.arange(len(files)) - files[order].searchsorted(files[order])
        is_chosen = np.zeros(len(self.shares), bool)
        is_chosen[order[ranks < most] % max(len(self.shares), 1)] = True
        return self.pairs(is_chosen)

    def of_pairs(self, pairs: Collection[tuple[int, int]]) -> dict[tuple[int, int], Overlap]:
        """Leaves out those of the pairs that share next to nothing."""
        wanted = [first << 32 | second for first, second in pairs]
        is_wanted = np.isin(self.firsts.astype(np.int64) << 32 | self.seconds, wanted)
        firsts, seconds, *measures = (column[is_wanted].tolist() for column in self)
        return dict(zip(zip(firsts, seconds, strict=True), map(Overlap, *measures), strict=True))


def overlaps(new: Sequence[Hashes], past: Sequence[Hashes], people: Indices, common_from: int) -> Overlaps:
    """`people` has a number for each new file, then for each past one.

    A run counts nothing once `common_from` people have it, which keeps the work in step with the files' size.
    Nor does one that both people had in their past work.
    """
    files = [*new, *past]
    runs = union(new)
    runs = runs[places_in(repeated(files, 2), runs)[1]]
    table = _table(files, runs)
    writers = _writers(people)
    holders = (writers @ table).getnnz(axis=0)
    weights = np.where(holders < common_from, 1 / np.sqrt(np.maximum(holders - 1, 1)), 0)
    had_before = (writers[:, len(new) :] @ table[len(new) :]).sign()
    old = table.multiply(had_before[people]).tocsr()
    fresh = table - old
    unshared = np.array([len(file) for file in files]) - table.getnnz(axis=1)
    sizes = unshared + fresh @ weights
    sizes[len(new) :] += (old @ weights)[len(new) :]
    index = _Index(
        _weighed(fresh, weights, holders), _weighed(old, weights, holders), sizes, people, len(new)
    )
    return Overlaps(*map(np.concatenate, zip(*index.blocks(), strict=True)))


def cosines(files: Sequence[Hashes], people: Indices, pairs: Sequence[tuple[int, int]]) -> Floats:
    """Says how alike each pair is by all its runs, each weighed by its inverse frequency among the people."""
    if not pairs:
        return np.zeros(0)
    table = _table(files, repeated(files, 2))
    everyone = len(set(people)) + 1
    others = np.maximum((_writers(people) @ table).getnnz(axis=0) - 1, 1)
    weights = np.log(everyone / others) / np.log(everyone)
    unshared = np.array([len(file) for file in files]) - table.getnnz(axis=1)
    sizes = unshared + table @ weights + _LEAST_WEIGHT
    found = []
    for start in range(0, len(pairs), _ROWS_AT_ONCE):
        firsts, seconds = np.transpose(pairs[start : start + _ROWS_AT_ONCE])
        shared = table[firsts].multiply(table[seconds]) @ weights
        found.append(shared / np.sqrt(sizes[firsts] * sizes[seconds]))
    return np.concatenate(found)


def _writers(people: Indices) -> csr_matrix:
    """Gives a row for each person, with a 1 for each of their files."""
    return csr_matrix((np.ones(len(people), np.float32), (people, np.arange(len(people)))))


def _table(files: Sequence[Hashes], runs: Hashes) -> csr_matrix:
    """Gives a row for each file, with a 1 for each of these runs that it has."""
    places = [places_in(runs, file)[0] for file in files]
    starts = np.cumsum([0, *map(len, places)])
    ones = np.ones(starts[-1], np.float32)
    return csr_matrix((ones, np.concatenate(places), starts), (len(files), len(runs)))


def _weighed(table: csr_matrix, weights: Floats, holders: Indices) -> csr_matrix:
    """Scales the runs so that the product of two rows is the weight that they share."""
    weighed = table.copy()
    weighed.data = np.sqrt(weights * (holders > 1)).astype(np.float32)[table.indices]
    weighed.eliminate_zeros()
    return weighed


class _Index(NamedTuple):
    fresh: csr_matrix
    old: csr_matrix  # the runs that a file's person had in their past work, such as a template
    sizes: Floats
    people: Indices
    new_files: int

    def blocks(self) -> Iterator[Overlaps]:
        fresh = self.fresh.T.tocsr()
        old = self.old.T.tocsr()
        for start in range(0, self.new_files, _ROWS_AT_ONCE):
            rows = slice(start, min(start + _ROWS_AT_ONCE, self.new_files))
            from_first = self.old[rows] @ fresh
            from_second = self.fresh[rows] @ old
            shared = (self.fresh[rows] @ fresh + from_first + from_second).tocoo()
            firsts = shared.row + start
            seconds = shared.col
            kept = (firsts < seconds) & (self.people[firsts] != self.people[seconds])
            kept &= shared.data >= _LEAST_WEIGHT
            firsts = firsts[kept]
            seconds = seconds[kept]
            weights = shared.data[kept]
            # A new file's size takes in as much of its person's template as the other has taken over.
            first_sizes = self.sizes[firsts] + _entries(from_first, firsts - start, seconds)
            taken_over = _entries(from_second, firsts - start, seconds)
            second_sizes = self.sizes[seconds] + np.where(seconds < self.new_files, taken_over, 0)
            shares = weights / np.sqrt(first_sizes * second_sizes)
            parts = weights / np.minimum(first_sizes, second_sizes)
            yield Overlaps(firsts, seconds, weights, shares.clip(max=1), parts.clip(max=1))


def _entries(table: csr_matrix, rows: Indices, columns: Indices) -> Floats:
    if not len(rows):
        return np.zeros(0)
    return np.asarray(table[rows, columns]).ravel()
