"""How many of each author's training files show each habit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.habits.habit import habit_hash
from np_core.system.arrays import Hashes

Counts = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Prevalence:
    """The authors who show habit n, and their counts, are in rows `starts[n]` to `starts[n + 1]`."""

    habits: Hashes
    starts: Counts
    authors: NDArray[np.uint16]
    counts: Counts
    files: Counts  # by author

    @classmethod
    def of(cls, files: Sequence[Hashes], labels: NDArray[np.intp], author_count: int) -> "Prevalence":
        authors = np.repeat(labels, [len(habits) for habits in files])
        shown = np.concatenate([np.zeros(0, np.uint32), *files]).astype(np.int64)
        pairs, counts = np.unique(shown << 16 | authors, return_counts=True)
        habits, starts = np.unique(pairs >> 16, return_index=True)
        return cls(
            habits.astype(np.uint32),
            np.append(starts, len(pairs)).astype(np.uint32),
            pairs.astype(np.uint16),
            counts.astype(np.uint32),
            np.bincount(labels, minlength=author_count).astype(np.uint32),
        )

    def by_author(self, name: object) -> Counts:
        found = np.zeros(len(self.files), np.uint32)
        rows = self._rows(name)
        found.put(self.authors[rows], self.counts[rows])
        return found

    def shown(self, name: object, author: int | None) -> tuple[int, int]:
        """Counts the files that show a habit: those of one author, and everyone's."""
        rows = self._rows(name)
        authors = self.authors[rows].tolist()
        counts = self.counts[rows].tolist()
        return counts[authors.index(author)] if author in authors else 0, sum(counts)

    @cached_property
    def all_files(self) -> int:
        return int(self.files.sum())

    def _rows(self, name: object) -> slice:
        wanted = habit_hash(name)
        at = int(self.habits.searchsorted(np.uint32(wanted)))
        if at == len(self.habits) or self.habits.item(at) != wanted:
            return slice(0)
        return slice(self.starts.item(at), self.starts.item(at + 1))
