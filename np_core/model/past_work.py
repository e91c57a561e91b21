"""What a model of a class keeps of each training file: enough to find its copies, and to quote a habit."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from np_core.analysis.landmarks import Landmarks
from np_core.habits.catalog import HABITS
from np_core.habits.habit import Key
from np_core.system.arrays import Hashes, Indices, union
from np_core.system.serialization import from_json, to_json
from np_core.system.text import readable

MOST_FILES = 10_000
USUAL = 2 / 3  # of an author's files

LONGEST_LINE = 160
_MOST_OPEN = 12  # habits that are words from the files, for an author


class Quote(Struct, array_like=True, frozen=True):
    key: Key
    file: Annotated[int, Meta(ge=0)]
    line: int
    text: str


class Catalog(Struct, frozen=True):
    names: tuple[str, ...]  # of the files, below their source
    quotes: tuple[tuple[Quote, ...], ...]  # by author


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
        rows = (np.flatnonzero(labels == author).tolist() for author in range(authors))
        catalog = Catalog(tuple(map(readable, names)), tuple(_quotes(own, files, texts) for own in rows))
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


def _quotes(rows: Sequence[int], files: Sequence[Landmarks], texts: Sequence[str]) -> tuple[Quote, ...]:
    """A line for each habit that most of the author's files show."""
    counts = Counter(key for row in rows for key, _ in files[row].habits)
    usual = [key for key, count in counts.most_common() if count >= USUAL * len(rows)]
    by_openness = defaultdict(list)
    for key in usual:
        by_openness[HABITS[key.rule].is_open].append(key)
    places = {key: (row, line) for row in rows for key, line in files[row].habits}
    lines = {row: texts[row].split("\n") for row in rows}
    return tuple(
        Quote(key, row, line, readable("".join(lines[row][line - 1 : line]))[:LONGEST_LINE])
        for key in (*by_openness[False], *by_openness[True][:_MOST_OPEN])
        for row, line in [places[key]]
    )
