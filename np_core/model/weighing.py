"""One verdict from three views, in which evidence counts by how hard it is to forge.

`strict` counts in full. `standard` adds a bounded bonus, and only from a level that an attack seldom reaches.
`raw`, which a pasted file can forge, only helps an author toward that level.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.model.common.odds import Odds, joint_log_ratios, posterior
from np_core.model.disguise import Marks
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

ByView = Mapping[Form, Floats]

GUARDED_NAME_ABOVE = 0.9

# In nats.
_STANDARD_FROM, _RAW_FROM, _MOST_BONUS = 3.6, 3.0, 12.0
_RAW_WORTH, _STEEPNESS = 0.8, 2.5
_LEAST_TRUST = 0.6  # that support is honest; the rest of the probability goes by `strict` alone
_FAINT = 0.3  # for a search, the worth of `raw` below its level


@dataclass(frozen=True)
class Guard:
    ease: Annotated[float, Meta(ge=0, le=20)]  # by how much the levels are lowered for this corpus
    trusted_from: Annotated[float, Meta(ge=-50, le=50)]  # log-odds beyond which a forgery is unlikely


@dataclass(frozen=True)
class Weighing:
    """Without a guard, the views are taken at face value."""

    odds: Mapping[Form, Odds]
    accuracies: Mapping[Form, float]
    guard: Guard | None = None
    name_above: float = 1
    marks: Marks | None = None

    def log_ratios(self, scores: ByView) -> ByView:
        return {form: self.odds[form].log_ratios(found) for form, found in scores.items()}

    def at_face_value(self, scores: ByView) -> Floats:
        return posterior(
            joint_log_ratios(self.log_ratios(scores), {it: self.accuracies[it] for it in scores})
        )

    def probabilities(self, scores: ByView) -> Floats:
        """For one file, or for a row of scores for each."""
        if self.guard is None or len(scores) < len(Form):
            return self.at_face_value(scores)
        ratios = self.log_ratios(scores)
        bonus = self._bonus(ratios, 0).clip(0, _MOST_BONUS + _STEEPNESS * self.guard.ease)
        supported = posterior(ratios[Form.STRICT] + bonus)
        best = supported.max(axis=-1, keepdims=True).clip(1e-9, 1 - 1e-9)
        doubt = 1 / (1 + (best / (1 - best) / np.exp(self.guard.trusted_from)) ** 2)
        forged = (1 - _LEAST_TRUST) * doubt
        probabilities: Floats = (1 - forged) * supported + forged * posterior(ratios[Form.STRICT])
        return probabilities

    def pull(self, scores: ByView, writer: int | None) -> Floats:
        """Log ratios that answer to each view even where the verdict does not yet. An attack goes by them."""
        ratios = self.log_ratios(scores)
        if self.guard is None:
            return joint_log_ratios(ratios, self.accuracies) + _FAINT * sum(ratios.values())
        bonus = self._bonus(ratios, _FAINT)
        if writer is not None:  # once they have none left, there is no more to take away
            bonus[writer] = max(self._bonus(ratios, 0)[writer], 0)
        pull: Floats = ratios[Form.STRICT] + bonus
        return pull

    def is_suspect(self, scores: ByView) -> bool:
        return (
            self.marks is not None
            and len(scores) == len(Form)
            and self.marks.apply(scores, self.log_ratios(scores))
        )

    def guarded(self, guard: Guard) -> "Weighing":
        return replace(self, guard=guard, name_above=GUARDED_NAME_ABOVE)

    def _bonus(self, ratios: ByView, below: float) -> Floats:
        ease = self.guard.ease if self.guard else 0
        raw = ratios[Form.RAW] - _RAW_FROM + ease
        raw = np.where(raw > 0, raw, below * raw.clip(-50))
        bonus: Floats = _STEEPNESS * (ratios[Form.STANDARD] - _STANDARD_FROM + ease + _RAW_WORTH * raw)
        return bonus
