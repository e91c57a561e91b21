"""Finds the line of an author's known files that is most like a given one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from np_core.features.fragments import Occurrences
from np_core.model.known_files import KnownFile
from np_core.system.arrays import Floats, Hashes, distinct, spans

_LEAST_LIKENESS = 0.25  # of 2, for a line that has all of the evidence and is otherwise the same
_AUTHORS_KEPT = 8


@dataclass(frozen=True)
class LineEvidence:
    """The features for which a line was picked, with what each adds to the score."""

    features: Hashes
    amounts: Floats


@dataclass(frozen=True)
class KnownPlace:
    file: KnownFile
    line: int


class KnownLines:
    """Pairs of a feature and a line that shows it. Lines are numbered from 0 through all the files."""

    def __init__(self, files: Sequence[KnownFile]) -> None:
        self._files = files
        sizes = [file.text.count("\n") + 1 for file in files]
        self._starts = np.cumsum([0, *sizes])
        self._folds = np.repeat([file.fold for file in files], sizes)
        pairs = []
        for file, start in zip(files, self._starts, strict=False):
            found = Occurrences.of(file.text)
            lines = (start + found.last_lines - 1).astype(np.uint64)
            pairs.append(found.features[found.which].astype(np.uint64) << 32 | lines)
        shown = distinct(np.concatenate(pairs))
        self._features = (shown >> 32).astype(np.uint32)
        self._lines = shown.astype(np.uint32).astype(np.intp)
        self._sizes = np.bincount(self._lines, minlength=len(self._folds))

    def most_like(
        self, line: str, evidence: LineEvidence, by_layout: bool, held_out: int
    ) -> KnownPlace | None:
        """Files of the fold `held_out` do not count, since the questioned file may be among them."""
        own = Occurrences.of(f"\n{line}")
        features = own.features[own.is_layout == by_layout]
        counts = self._features.searchsorted(features, "right") - self._features.searchsorted(features)
        rarity = np.log((len(self._folds) + 1) / np.maximum(counts, 1))
        likeness = self._coverage(features, rarity) + self._coverage(evidence.features, evidence.amounts)
        # Of two lines that share as much, the one with less else on it is the likelier.
        likeness /= np.maximum(self._sizes / max(len(own.features), 1), 1) ** 0.25
        likeness[self._folds == held_out] = 0
        best = int(likeness.argmax())
        if likeness[best] < _LEAST_LIKENESS:
            return None
        number = int(self._starts.searchsorted(best, "right")) - 1
        return KnownPlace(self._files[number], best - int(self._starts[number]) + 1)

    def _coverage(self, features: Hashes, weights: Floats) -> Floats:
        """Returns for each line the share of the weight that it shows."""
        firsts = self._features.searchsorted(features)
        counts = self._features.searchsorted(features, "right") - firsts
        amounts = np.repeat(weights / (weights.sum() or 1), counts)
        return np.bincount(self._lines[spans(firsts, counts)], amounts, len(self._folds)).astype(np.float64)


@lru_cache(maxsize=_AUTHORS_KEPT)
def known_lines(files: tuple[KnownFile, ...]) -> KnownLines:
    return KnownLines(files)
