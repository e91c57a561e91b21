"""How well added code fits a person's earlier commits, against three others who could have written it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.features.fragments import Fragment
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.commits.ridge import Ridge
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, Indices
from np_core.system.languages import Language

_FILE_FEATURES = 1_500  # in a usual file, which the background's shares are of
_PRIOR_FILES = 3  # what the project counts for beside a person's code, and the crowd beside the project's
_BORROWED = 0.1  # the share of a person's features that are not their own doing
_HALF_WEIGHT = 150  # features, at which a fit counts half
_OF_TOKENS = np.array([0.3, 2 / 3])  # contestants differ more in their layout, and projects in their words
_LARGE, _NEW_WORDS = 400, np.array([0, 0.15])  # the larger an honest commit, the newer its words
_NOISE = 0.05  # in a score


class Fit(NamedTuple):
    """Each is the logarithm of a ratio, so below 0 the other is likelier."""

    against_contestant: float
    against_other_project: float
    against_colleague: float  # the one whom the code resembles most


@dataclass(frozen=True)
class Reading:
    fit: Fit
    best: int  # the person whom the code resembles most
    best_score: float


def read(ridge: Ridge, labels: Indices, code: Fragment, person: int) -> Reading:
    """By as many of the first samples as there are labels. The person need not be among them."""
    scores = np.where(np.bincount(labels) > 0, ridge.scores(code.features, labels), -np.inf)
    best, has_own = int(scores.argmax()), 0 <= person < len(scores)
    own, rival = scores[person] if has_own else 0, np.delete(scores, [person] * has_own).max(initial=0)
    tokens, layout = (
        _fit(ridge, labels, features, person, code.language) for features in (code.tokens, code.layout)
    )
    outsiders = _OF_TOKENS * tokens + (1 - _OF_TOKENS) * layout
    outsiders += _NEW_WORDS * np.log(max(len(code.tokens) / _LARGE, 1))
    colleague = np.log((max(own, 0) + _NOISE) / (rival + _NOISE))
    return Reading(Fit(*map(float, (*outsiders, colleague))), best, float(scores[best]))


def _fit(ridge: Ridge, labels: Indices, features: Hashes, person: int, language: Language) -> Floats:
    """The mean over the features, against a contestant and against another project."""
    places, rows = ridge.shared(features, len(labels))

    def shares(is_counted: NDArray[np.bool_], prior: Floats) -> Floats:
        shown = np.bincount(places[is_counted[rows]], minlength=len(features))
        files = ridge.sizes[: len(labels)][is_counted].sum() / _FILE_FEATURES
        found: Floats = (shown + _PRIOR_FILES * prior) / (files + _PRIOR_FILES)
        return found

    rates, everyone = background(language).views[Form.RAW], np.ones(len(labels), bool)
    contest, recurrence = rates.at(features, Mixture())
    library, _ = rates.at(features, Mixture(project=1))
    ratios = np.array(
        [shares(labels == person, shares(everyone, crowd)) / crowd for crowd in (contest, library)]
    )
    weights = np.sqrt(recurrence + 0.01)
    means: Floats = np.log(_BORROWED + (1 - _BORROWED) * ratios) @ weights / (weights.sum() or 1)
    return means * len(features) / (len(features) + _HALF_WEIGHT)
