"""How common each hashed feature is in the crowd, and how much it recurs within an author."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.system.arrays import Floats, Hashes, places_in, union

# Of a feature that the background lacks.
RAREST = 1e-4
UNSEEN_RECURRENCE = 0.02

_STEPS_IN_A_NAT = 20
_TOP = 255

Codes = NDArray[np.uint8]


@dataclass(frozen=True)
class Rates:
    keys: Hashes
    contest: Codes  # the share of files, on a logarithmic scale
    library: Codes
    recurring: Codes  # the square root of the recurrence

    @classmethod
    def of(cls, keys: Hashes, contest: Floats, library: Floats, recurrence: Floats) -> "Rates":
        shares = (-_STEPS_IN_A_NAT * np.log(it.clip(RAREST, 1)) for it in (contest, library))
        codes = (*shares, _TOP * np.sqrt(recurrence.clip(0, 1)))
        return cls(keys, *(np.rint(it).astype(np.uint8) for it in codes))

    def at(self, keys: Hashes, library_share: float) -> tuple[Floats, Floats]:
        """Each feature's share of the files in such a mixture of the two kinds, and its recurrence."""
        places, is_known = places_in(self.keys, keys)
        shares, recurrence = np.full(len(keys), RAREST), np.full(len(keys), UNSEEN_RECURRENCE)
        decoded = np.exp(-np.arange(_TOP + 1) / _STEPS_IN_A_NAT)
        contest, library = decoded[self.contest[places]], decoded[self.library[places]]
        shares[is_known] = (1 - library_share) * contest + library_share * library
        recurrence[is_known] = (self.recurring[places] / _TOP) ** 2
        return shares, recurrence

    def over(self, larger: "Rates") -> "Rates":
        """A small crowd's, filled in from a larger one's. Nothing is rarer than in either."""
        keys = union([self.keys, larger.keys])
        contest, library = np.full((2, len(keys)), _TOP, np.uint8)
        recurring = np.zeros(len(keys), np.uint8)
        for rates in (larger, self):
            places = keys.searchsorted(rates.keys)
            contest[places] = np.minimum(contest[places], rates.contest)
            library[places] = np.minimum(library[places], rates.library)
            recurring[places] = rates.recurring
        return Rates(keys, contest, library, recurring)

    def recurring_above(self, least: float) -> Hashes:
        return self.keys.compress(self.recurring > _TOP * least**0.5)
