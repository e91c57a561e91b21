"""Whether the views of a file disagree as they do after an attack.

An attack on `standard` pushes the writer off its first place and leaves them near the top of the other views,
so the views together favour someone else. They often do for a stranger's file too, but then no one stands out
in all of them. A forgery has `raw` point strongly to someone whom neither normal form knows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.model.evidence.combination import ByChannel
from np_core.model.evidence.thresholds import upper_threshold
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

_Bar = Annotated[float, Meta(ge=0, le=1e6)]

_WEIGHTS = {Form.RAW: 0.2, Form.STANDARD: 1.0, Form.STRICT: 1.0}  # a disguise may leave nothing of `raw`
_HONEST_MARKED = 0.007  # by each of the two signs
_STRANGERS_MARKED = 0.045
_LEAST_HONEST = 20  # files, to tell such a rate at all
_TELLING = 4.6  # nats: a hundred to one


@dataclass(frozen=True)
class Marks:
    suspicion_above: _Bar
    gloss_above: _Bar

    def apply(self, scores: ByChannel, log_ratios: ByChannel) -> bool:
        return suspicion(scores) > self.suspicion_above or gloss(log_ratios) > self.gloss_above


def suspicion(scores: ByChannel) -> float:
    """How far the views' joint favourite stands out, if that is not `standard`'s. Otherwise 0."""
    joint = _joint(scores, *_WEIGHTS)
    return float(joint.max()) if joint.argmax() != scores[Form.STANDARD].argmax() else 0


def gloss(log_ratios: ByChannel) -> float:
    """How much more `raw` has for its favourite than both normal forms, if it has a strong one."""
    best = log_ratios[Form.RAW].argmax()
    raw, *others = (float(log_ratios[form][best]) for form in Form)
    return max(raw - max(others), 0) if raw > _TELLING else 0


def misleads_standard(scores: ByChannel, bar: float, is_named: bool) -> bool:
    """For a model whose verdict is `standard`'s: also a name that the other views do not have first."""
    is_alone = scores[Form.STANDARD].argmax() != _joint(scores, Form.RAW, Form.STRICT).argmax()
    return suspicion(scores) > bar or (is_named and bool(is_alone))


def _joint(scores: ByChannel, *forms: Form) -> Floats:
    joint: Floats = np.sum([_WEIGHTS[form] * _standardized(scores[form]) for form in forms], 0)
    return joint


def _standardized(scores: Floats) -> Floats:
    learned = scores[np.isfinite(scores)]
    return (scores - learned.mean()) / (learned.std() or 1) if len(learned) else scores


def suspicion_bar(honest: Sequence[ByChannel], strangers: Sequence[ByChannel]) -> float | None:
    """From files that the scoring models had not seen. None with too few, or without a view."""
    if len(honest) < _LEAST_HONEST or not strangers or not set(_WEIGHTS) <= set(honest[0]):
        return None
    groups = (honest, _HONEST_MARKED), (strangers, _STRANGERS_MARKED)
    return max(upper_threshold(map(suspicion, files), share) for files, share in groups)


def gloss_bar(honest_log_ratios: Sequence[ByChannel]) -> float:
    return max(upper_threshold(map(gloss, honest_log_ratios), _HONEST_MARKED), _TELLING)
