"""From a profile's score to a likelihood ratio, and from ratios to probabilities."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

LINE_UP = 100  # an author is one among at least so many who could have written a file
STRANGER_PRIOR = 0.1  # once the authors alone make such a line-up

# Beforehand, how likely each view is to be the first that shows the writer: a formatter or a disguise
# leaves only the later ones.
_VIEW_SHARES = {Form.RAW: 0.9, Form.STANDARD: 0.09, Form.STRICT: 0.01}
_STEEPNESS = 12
_BEND = 2.0  # features come in bundles, so a score beyond this says less and less


@dataclass(frozen=True)
class Odds:
    slope: Annotated[float, Meta(gt=0, le=100)]
    offset: Annotated[float, Meta(ge=-100, le=100)]

    def log_ratios(self, scores: Floats) -> Floats:
        """In nats: how much likelier each score is from its author than from a stranger."""
        return self.slope * bent(scores) + self.offset

    def score_at(self, log_ratio: float) -> float:
        return float(_BEND * np.sinh(np.clip((log_ratio - self.offset) / self.slope, -50, 50)))

    def toward(self, other: "Odds", share: float) -> "Odds":
        return Odds(
            self.slope + share * (other.slope - self.slope),
            self.offset + share * (other.offset - self.offset),
        )


def bent(scores: Floats) -> Floats:
    return np.arcsinh(scores / _BEND)


def joint_log_ratios(
    by_view: Mapping[Form, Floats], accuracies: Mapping[Form, float] | None = None
) -> Floats:
    """A mixture, not a product: the views share their evidence, and a spoiled one must not veto the rest.

    A later view that is nearly always right for these authors costs nothing to trust, and gets more.
    """
    earned = {
        form: _VIEW_SHARES[Form.RAW] * accuracy**_STEEPNESS for form, accuracy in (accuracies or {}).items()
    }
    shares = {form: max(_VIEW_SHARES[form], earned.get(form, 0)) for form in by_view}
    weighed = [ratios + np.log(shares[form] / sum(shares.values())) for form, ratios in by_view.items()]
    joint: Floats = np.logaddexp.reduce(weighed)
    return joint


def log_crowd(authors: int) -> float:
    """The weight of everyone else, where each author has 1."""
    return float(np.log(max(LINE_UP - authors, authors * STRANGER_PRIOR / (1 - STRANGER_PRIOR))))


def posterior(log_ratios: Floats) -> Floats:
    """One for each author, along the last axis. What they leave of 1 is someone else's."""
    weights = np.exp(np.minimum(log_ratios - log_crowd(log_ratios.shape[-1]), 600))
    shares: Floats = weights / (1 + weights.sum(axis=-1, keepdims=True))
    return shares
