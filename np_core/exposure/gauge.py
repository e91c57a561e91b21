"""The part of a model that scores versions of one file toward one author. It is small enough for a worker."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from np_core.cpp.parsed import Parsed
from np_core.exposure.reader_scores import StandIns
from np_core.features.extraction import Features, Learner
from np_core.model.calibration import Calibration
from np_core.model.learners import Scorer
from np_core.model.model import Model
from np_core.rewrite.forms import Form
from np_core.rewrite.normalizer import tree_in

Reading = dict[Form, float]  # the log-odds of the author in each view

_CERTAIN = 1e-15
_UNNOTICED = 0.01


@dataclass(frozen=True)
class Gauge:
    views: Mapping[Form, tuple[Scorer, Calibration]]
    learner: Learner
    author: int
    stand_ins: StandIns | None = None  # only where hiding may stop at an exposure

    @classmethod
    def of(cls, model: Model, fold: int, author: str, forms: Iterable[Form]) -> "Gauge":
        views = {form: (model.scorers[form][fold], model.card.views[form].calibration) for form in forms}
        return cls(views, model.card.learner, model.card.authors.index(author))

    def read(self, parsed: Parsed) -> Reading:
        trees = {form: tree_in(form, parsed.tree) for form in self.views}
        return self.weigh(
            {form: self.learner.features(form, node, parsed.written) for form, node in trees.items()}
        )

    def weigh(self, features: Mapping[Form, Features]) -> Reading:
        reading = {}
        for form, (scorer, calibration) in self.views.items():
            shares = calibration.probabilities(scorer.score(features[form]))
            share = np.clip(shares[self.author], _CERTAIN, 1 - _CERTAIN)
            reading[form] = float(np.log(share) - np.log1p(-share))
        return reading


def falls(after: Reading, before: Reading) -> bool:
    """Whether the views together give the author lower odds."""
    return sum(after.values()) < sum(before.values()) - _UNNOTICED


def is_lower(after: Reading, before: Reading) -> bool:
    """The views together fall, and the highest does not rise."""
    return falls(after, before) and max(after.values()) <= max(before.values())


def exposure_of(reading: Reading) -> float:
    return round(100 / (1 + float(np.exp(-max(reading.values())))), 1)
