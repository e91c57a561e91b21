"""What a model of a class keeps of each training file: enough to find its copies, and to quote a habit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from np_core.analysis.landmarks import Landmarks
from np_core.habits.habit import Key
from np_core.habits.written import COUNTING_VERSION
from np_core.model.past_tallies import HabitTally, habit_tallies
from np_core.system.arrays import Hashes, Indices, union
from np_core.system.serialization import from_json, to_json
from np_core.system.text import readable

MOST_FILES = 10_000


class Quote(Struct, array_like=True, frozen=True):
    """A line for a habit, as earlier releases kept it. It came with no count that is true of the text."""

    key: Key
    file: Annotated[int, Meta(ge=0)]
    line: int
    text: str


class Catalog(Struct, frozen=True):
    names: tuple[str, ...]  # of the files, below their source
    quotes: tuple[tuple[Quote, ...], ...]  # by author; now empty, but earlier releases require them
    tallies: tuple[tuple[HabitTally, ...], ...] = ()  # by author
    counting_version: int = 0


@dataclass(frozen=True, eq=False)
class PastWork:
    authors: NDArray[np.uint16]  # for each file
    ends: NDArray[np.uint32]  # of each file's runs
    runs: NDArray[np.uint32]
    base_runs: Hashes
    document: NDArray[np.uint8]  # the catalog as JSON, which few runs need

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        labels: Indices,
        files: Sequence[Landmarks],
        texts: Sequence[str],
        base: Hashes,
        authors: int,
    ) -> "PastWork":
        runs = [union([file.runs]) for file in files]
        rows = [np.flatnonzero(labels == author).tolist() for author in range(authors)]
        tallies = habit_tallies(texts, rows, [file.lines_with(base) for file in files])
        catalog = Catalog(tuple(map(readable, names)), ((),) * authors, tallies, COUNTING_VERSION)
        ends = np.cumsum([*map(len, runs)], dtype=np.uint32)
        return cls(
            labels.astype(np.uint16),
            ends,
            np.concatenate(runs),
            base,
            np.frombuffer(to_json(catalog), np.uint8),
        )

    @cached_property
    def catalog(self) -> Catalog:
        return from_json(self.document.tobytes(), Catalog)

    def run_sets(self) -> list[Hashes]:
        return np.split(self.runs, self.ends[:-1])

    def names_of(self, author: int) -> tuple[str, ...]:
        return tuple(self.catalog.names[row] for row in np.flatnonzero(self.authors == author))

    def tallies_of(self, author: int) -> tuple[HabitTally, ...] | None:
        """None if another release counted them differently, or not at all."""
        return self.catalog.tallies[author] if self.catalog.counting_version == COUNTING_VERSION else None
