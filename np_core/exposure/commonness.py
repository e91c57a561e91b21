"""How common a habit is: among a model's authors, or else in the bundled reference."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct

from np_core.habits.catalog import HABITS
from np_core.habits.habit import Key
from np_core.model.model import Model
from np_core.system.serialization import from_json

_PERSONAL_BELOW = 0.15  # of other authors' files
_PERSONAL_FROM = 0.25  # of the author's own


class Reference(Struct):
    source: str
    authors: int
    files: int
    habits: dict[str, tuple[int, int]]  # the authors and the files that show each


@cache
def reference() -> Reference:
    return from_json(Path(__file__).with_name("reference.json").read_bytes(), Reference)


@dataclass(frozen=True)
class Usage:
    overall: float  # the share of all files
    others: float  # the share of other authors' files
    telling: float  # how much the habit narrows the field; not above 0 if it is no habit of this author's
    own: int | None = None  # None where the figures are the reference's
    own_files: int = 0
    reference_authors: float = 0


@dataclass(frozen=True)
class Commonness:
    model: Model | None = None
    author: int = 0

    def of(self, key: Key) -> Usage | None:
        """None for a word from the file, where there is no model to say how common it is."""
        if self.model is None or key.rule not in self.model.card.habits:
            return None if HABITS[key.rule].is_open else _in_reference(key)
        counts, totals = self.model.prevalence.by_author(key), self.model.prevalence.files
        own, own_files = int(counts[self.author]), int(totals[self.author])
        shown, total = int(counts.sum()), int(totals.sum())
        others = (shown - own) / max(total - own_files, 1)
        rate = own / max(own_files, 1)
        telling = rate * math.log((rate + 1 / total) / (others + 1 / total))
        return Usage(shown / total, others, telling, own, own_files)

    def is_personal(self, key: Key, to_anyone: bool = False) -> bool:
        """Whether it recurs in the author's files and is rare in the others'."""
        if self.model is None:
            return False
        counts, totals = self.model.prevalence.by_author(key), self.model.prevalence.files
        others = (counts.sum() - counts) / np.maximum(totals.sum() - totals, 1)
        personal = (counts >= np.maximum(2, _PERSONAL_FROM * totals)) & (others < _PERSONAL_BELOW)
        return bool(personal.any() if to_anyone else personal[self.author])


def _in_reference(key: Key) -> Usage:
    table = reference()
    authors, shown = table.habits.get(str(key), (0, 0))
    share = shown / table.files
    # A habit tells if it is rare, and if those who have it show it in most of their files.
    steadiness = (shown + 1) / (authors * table.files / table.authors + 2)
    telling = -steadiness * math.log(2 * share + 1 / table.files)
    return Usage(share, share, telling, reference_authors=authors / table.authors)
