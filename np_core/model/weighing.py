"""One verdict from three views, in which evidence counts by how hard it is to forge.

`strict` counts in full. `standard` adds a bounded bonus, and only from a level that takes a search to reach.
`raw`, which a pasted file can forge, only helps an author toward that level. A name takes more: as much from
both as nearly all honest files have, and first place in the two normal forms together. Short of that, a part
of the probability goes by `strict` alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.model.common.odds import Odds, posterior
from np_core.model.disguise import Marks
from np_core.model.evidence.combination import ByChannel, Combination
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

_GUARDED_NAME_ABOVE = 0.9
_MOST_DOUBT = 0.4  # the probability that support which is too weak for a name is forged

# Levels are in nats.
STEEPNESS = 2.5
_STANDARD_FROM = 3.6
_MOST_BONUS = 12.0
_CLEAR_LEAD = 4.0


@dataclass(frozen=True)
class Ramp:
    """What `raw` adds to `standard`."""

    start: float
    end: float
    worth: float

    def of(self, log_ratios: Floats) -> Floats:
        added: Floats = self.worth * (log_ratios.clip(self.start, self.end) - self.start)
        return added


FOR_THE_LEAD = Ramp(3, 8, 0.8)
FOR_A_NAME = Ramp(6, 9, 2)


@dataclass(frozen=True)
class Guard:
    ease: Annotated[float, Meta(ge=0, le=20)]  # by how much the levels are lowered for this corpus
    name_from: Annotated[float, Meta(ge=-50, le=50)]  # the support that a name takes


@dataclass(frozen=True)
class Weighing:
    """Without a guard, the channels are taken at face value, as their combination has them."""

    odds: Mapping[Form, Odds]
    combination: Combination
    guard: Guard | None = None
    name_above: float = 1
    marks: Marks | None = None

    def guarded(self, guard: Guard) -> "Weighing":
        return replace(self, guard=guard, name_above=_GUARDED_NAME_ABOVE)

    def log_ratios(self, scores: ByChannel) -> ByChannel:
        return {form: odds.log_ratios(scores[form]) for form, odds in self.odds.items() if form in scores}

    def at_face_value(self, scores: ByChannel) -> Floats:
        return posterior(self.combination.log_ratios(scores))

    def probabilities(self, scores: ByChannel) -> Floats:
        """For one file, or for a row of scores for each."""
        if self.guard is None or not _has_every_form(scores):
            return self.at_face_value(scores)
        ratios = self.log_ratios(scores)
        most = _MOST_BONUS + STEEPNESS * self.guard.ease
        supported = posterior(
            ratios[Form.STRICT] + (STEEPNESS * self.support(ratios, FOR_THE_LEAD)).clip(0, most)
        )
        best = supported.argmax(axis=-1, keepdims=True)
        lead = np.take_along_axis(supported, best, -1).clip(1e-9, 1 - 1e-9)
        spare = np.take_along_axis(self.support(ratios, FOR_A_NAME), best, -1) - self.guard.name_from
        margin = np.minimum(STEEPNESS * spare, np.log(lead / (1 - lead)) - _CLEAR_LEAD)
        is_shared = (ratios[Form.STANDARD] + ratios[Form.STRICT]).argmax(axis=-1, keepdims=True) == best
        doubt = _MOST_DOUBT / (1 + is_shared * np.exp(2 * margin.clip(-50, 50)))
        probabilities: Floats = (1 - doubt) * supported + doubt * posterior(ratios[Form.STRICT])
        return probabilities

    def support(self, log_ratios: ByChannel, ramp: Ramp) -> Floats:
        """What the two upper views have for each author beyond the level from which they count."""
        ease = self.guard.ease if self.guard else 0
        return log_ratios[Form.STANDARD] + ease - _STANDARD_FROM + ramp.of(log_ratios[Form.RAW] + ease)

    def is_suspect(self, scores: ByChannel) -> bool:
        if self.marks is None or not _has_every_form(scores):
            return False
        return self.marks.apply(scores, self.log_ratios(scores))


def _has_every_form(scores: ByChannel) -> bool:
    return all(form in scores for form in Form)
