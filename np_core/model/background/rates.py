"""How common each hashed feature is in the crowd, and how much it recurs within an author."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Hashes, HashIndex, union

# Of a feature that the background lacks.
RAREST = 1e-4
UNSEEN_RECURRENCE = 0.02

_STEPS_IN_A_NAT = 20
_TOP = 255
_DECODED = np.exp(-np.arange(_TOP + 1) / _STEPS_IN_A_NAT)
_RECURRENCE = (np.arange(_TOP + 1) / _TOP) ** 2

Codes = NDArray[np.uint8]


@dataclass(frozen=True)
class Mixture:
    """The shares of the kinds of code. The rest is contest programs."""

    coursework: float = 0
    project: float = 0

    @classmethod
    def mean_of(cls, mixtures: Sequence["Mixture"]) -> "Mixture":
        mean = np.mean([mixture.shares for mixture in mixtures], axis=0)
        return cls(*(np.floor(100 * mean[1:]) / 100).tolist())

    @property
    def contest(self) -> float:
        return max(1 - self.coursework - self.project, 0)

    @property
    def shares(self) -> Floats:
        return np.array([self.contest, self.coursework, self.project])

    def widened(self, by: float) -> "Mixture":
        """Gives each kind at least that share."""
        return Mixture(*(by + (1 - 3 * by) * self.shares[1:]).tolist())


@dataclass(frozen=True)
class Rates:
    keys: Hashes
    shares: Codes  # a row for each kind of code: the share of its files, on a logarithmic scale
    recurring: Codes  # the square root of the recurrence

    @classmethod
    def of(cls, keys: Hashes, shares: Floats, recurrence: Floats) -> "Rates":
        codes = -_STEPS_IN_A_NAT * np.log(shares.clip(RAREST, 1)), _TOP * np.sqrt(recurrence.clip(0, 1))
        return cls(keys, *(np.rint(code).astype(np.uint8) for code in codes))

    def at(self, keys: Hashes, mixture: Mixture) -> tuple[Floats, Floats]:
        """Each feature's share of the files in such a mixture, and its recurrence."""
        places, known = self._index.find(keys)
        shares = np.full(len(keys), RAREST)
        recurrence = np.full(len(keys), UNSEEN_RECURRENCE)
        shares[known] = mixture.shares @ _DECODED.take(self.shares.take(places, axis=1))
        recurrence[known] = _RECURRENCE.take(self.recurring.take(places))
        return shares, recurrence

    def over(self, larger: "Rates") -> "Rates":
        """A small crowd's, filled in from a larger one's. Nothing is rarer than in either."""
        keys = union([self.keys, larger.keys])
        shares = np.full((len(self.shares), len(keys)), _TOP, np.uint8)
        recurring = np.zeros(len(keys), np.uint8)
        for rates in (larger, self):
            places = keys.searchsorted(rates.keys)
            shares[:, places] = np.minimum(shares.take(places, axis=1), rates.shares)
            recurring[places] = rates.recurring
        return Rates(keys, shares, recurring)

    def recurring_above(self, least: float) -> Hashes:
        return self.keys.compress(self.recurring > _TOP * least**0.5)

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.keys)
