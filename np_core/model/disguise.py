"""Whether the views of a file disagree as they do after an attack.

An attack on `standard` pushes the writer just off its first place, and leaves them near the top of the other
views. So the views together favour someone other than the verdict. They often do for a stranger's file too,
but then no one stands out in all of them. An attack that goes on until `standard` gives another name has the
other views against that name.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from np_core.model.common.scores import Scores
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

ByView = Mapping[Form, Scores]

_WEIGHTS = {Form.RAW: 0.2, Form.STANDARD: 1.0, Form.STRICT: 1.0}  # a disguise may leave nothing of `raw`
# Below the 5% that is promised, since new files differ more than held-out ones.
_HONEST_FLAGGED = 0.035
_STRANGERS_FLAGGED = 0.045
_LEAST_HONEST = 20  # files, to tell such a rate at all


def suspicion(scores: ByView) -> float:
    """How far the views' joint favourite stands out, if that is not the verdict's. Otherwise 0."""
    joint = _joint(scores, *_WEIGHTS)
    return float(joint.max()) if joint.argmax() != scores[Form.STANDARD].by_author.argmax() else 0


def looks_disguised(scores: ByView, bar: float, is_named: bool, backed_within: int = 1) -> bool:
    """A name stands alone unless the other views have it among so many first."""
    others = np.argsort(-_joint(scores, Form.RAW, Form.STRICT), kind="stable")[:backed_within]
    return suspicion(scores) > bar or (is_named and scores[Form.STANDARD].by_author.argmax() not in others)


def _joint(scores: ByView, *forms: Form) -> Floats:
    joint: Floats = np.sum([_WEIGHTS[form] * _standardized(scores[form].by_author) for form in forms], 0)
    return joint


def _standardized(scores: Floats) -> Floats:
    learned = scores[np.isfinite(scores)]
    return (scores - learned.mean()) / (learned.std() or 1) if len(learned) else scores


def suspicion_bar(honest: Sequence[ByView], strangers: Sequence[ByView]) -> float | None:
    """From files that the scoring models had not seen. None with too few, or without a view."""
    if len(honest) < _LEAST_HONEST or not strangers or set(honest[0]) != set(_WEIGHTS):
        return None
    bars = (
        np.quantile([suspicion(scores) for scores in files], 1 - share, method="higher")
        for files, share in ((honest, _HONEST_FLAGGED), (strangers, _STRANGERS_FLAGGED))
    )
    return float(max(bars))
