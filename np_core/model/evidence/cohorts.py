"""Sets a score against what strangers get, as speaker verification does.

Some files fit every profile, and some profiles fit every file of a task. So a file's scores are first
standardized over the authors, and each author's then over other people's files. Where there are few of
either, the estimates stay near the crowd's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.model.common.odds import bent
from np_core.system.arrays import Floats

_HALF_TRUSTED = 8  # authors or files, at which their estimate counts as much as the one that it refines
_MOST_OF_SPREAD = 0.75  # a file with nothing in a channel gives all authors nearly the same score
_MOST_DEVIATION = 3.0  # that one file can add to a spread, so that a few cheats cannot widen it

_Centre = Annotated[float, Meta(ge=-1e3, le=1e3)]
_Spread = Annotated[float, Meta(ge=1e-3, le=1e3)]


class Cohort(StrEnum):
    """Whose work a file's scores were set against."""

    TASK = "task"
    BATCH = "batch"
    CORPUS = "corpus"
    CROWD = "crowd"


@dataclass(frozen=True)
class CrowdNorm:
    """What strangers' files score in one channel."""

    centre: _Centre
    spread: _Spread


def standardized(scores: Floats, norms: Sequence[CrowdNorm]) -> Floats:
    """Takes a table with a column for each author, and a norm for each row or one for all.

    Minus infinity stays as it is.
    """
    usual_centre = np.array([[norm.centre] for norm in norms])
    usual_variance = np.array([[norm.spread**2] for norm in norms])
    values = bent(scores)
    others = _without_the_best(values)
    trust = trust_in(np.isfinite(others).sum(axis=-1, keepdims=True))
    centre = usual_centre + trust * (_median(others, axis=-1) - usual_centre)
    variance = _mean((others - centre) ** 2, axis=-1)
    spread = np.sqrt(usual_variance + _MOST_OF_SPREAD * trust * (variance - usual_variance))
    table: Floats = (values - centre) / spread
    return table


@dataclass(frozen=True)
class AuthorNorms:
    """What other people's files get from each author in one channel, once they are standardized."""

    centres: tuple[_Centre, ...]
    spreads: tuple[_Spread, ...]

    @classmethod
    def plain(cls, authors: int) -> "AuthorNorms":
        return cls((0.0,) * authors, (1.0,) * authors)

    def standardized(self, values: Floats) -> Floats:
        centres, spreads = self._arrays
        table: Floats = (values - centres) / spreads
        return table

    @cached_property
    def _arrays(self) -> Floats:
        return np.array([self.centres, self.spreads])

    def refined(self, table: Floats) -> "AuthorNorms":
        """By a row for each file of a cohort, with minus infinity for its own writer."""
        if not len(table):
            return self
        known = np.where(np.isfinite(table), table, np.nan)
        centres = np.array(self.centres)
        spreads = np.array(self.spreads)
        trust = trust_in(np.isfinite(table).sum(axis=0))
        centres += trust * (_median(known, axis=0)[0] - centres)
        deviations = (known - centres).clip(-_MOST_DEVIATION, _MOST_DEVIATION)
        spreads = np.sqrt(spreads**2 + trust * (_mean(deviations**2, axis=0)[0] - spreads**2))
        return AuthorNorms(tuple(centres.round(3).tolist()), tuple(spreads.round(3).clip(1e-3).tolist()))


def trust_in(count: Floats | int) -> Floats:
    trust: Floats = np.divide(count, np.add(count, _HALF_TRUSTED))
    return trust


def _without_the_best(values: Floats) -> Floats:
    """The best may be the writer. Each value that does not count becomes NaN."""
    others = np.where(np.isfinite(values), values, np.nan)
    np.put_along_axis(others, values.argmax(axis=-1, keepdims=True), np.nan, axis=-1)
    return others


def _median(values: Floats, axis: int) -> Floats:
    """Of what is not NaN, and 0 if nothing is. NumPy's own is slow and warns."""
    counts = (~np.isnan(values)).sum(axis=axis, keepdims=True)
    ranked = np.sort(values, axis=axis)
    middles = (np.take_along_axis(ranked, place.clip(0) // 2, axis) for place in (counts - 1, counts))
    median: Floats = np.where(counts > 0, np.add(*middles) / 2, 0)
    return median


def _mean(values: Floats, axis: int) -> Floats:
    counts = (~np.isnan(values)).sum(axis=axis, keepdims=True)
    mean: Floats = np.nansum(values, axis=axis, keepdims=True) / counts.clip(1)
    return mean
