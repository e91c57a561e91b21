"""How well added code fits a person's earlier commits, against three others who could have written it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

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
HALF_WEIGHT = 150  # features, at which a fit counts half
_OF_TOKENS = np.array([0.3, 2 / 3])  # contestants differ more in their layout, and projects in their words
_LARGE, _NEW_WORDS = 400, np.array([0, 0.15])  # the larger an honest commit, the newer its words
_NOISE = 0.05  # in a score


class Fit(NamedTuple):
    """Each is the logarithm of a ratio, so below 0 the other is likelier."""

    against_contestant: float
    against_other_project: float
    against_colleague: float  # the one whom the code resembles most


@dataclass(frozen=True)
class CommitScores:
    fit: Fit
    best: int  # the person whom the code resembles most
    best_score: float


class FeatureCounts(NamedTuple):
    """For each feature, how many earlier commits show it; and how many usual files they all come to."""

    own: Floats
    everyone: Floats
    own_files: float
    all_files: float

    @classmethod
    def of(cls, ridge: Ridge, labels: Indices, person: int, features: Hashes) -> "FeatureCounts":
        places, rows = ridge.shared(features, len(labels))
        is_own = labels == person
        files = ridge.sizes[: len(labels)] / _FILE_FEATURES
        return cls(
            np.bincount(places[is_own[rows]], minlength=len(features)).astype(np.float32),
            np.bincount(places, minlength=len(features)).astype(np.float32),
            float(files[is_own].sum()),
            float(files.sum()),
        )


def read(ridge: Ridge, labels: Indices, code: Fragment, person: int) -> CommitScores:
    """By as many of the first samples as there are labels. The person need not be among them."""
    scores = np.where(np.bincount(labels) > 0, ridge.scores(code.features, labels), -np.inf)
    best = int(scores.argmax())
    has_own = 0 <= person < len(scores)
    own = scores[person] if has_own else 0
    others = np.delete(scores, person) if has_own else scores
    rival = others.max(initial=0)
    outsiders = against_outsiders(code, partial(FeatureCounts.of, ridge, labels, person))
    colleague = np.log((max(own, 0) + _NOISE) / (rival + _NOISE))
    return CommitScores(Fit(*map(float, (*outsiders, colleague))), best, float(scores[best]))


def against_outsiders(code: Fragment, tally_of: Callable[[Hashes], FeatureCounts]) -> Floats:
    """Gives the fit against a contestant, and that against another project."""
    tokens = _fit(code.tokens, tally_of(code.tokens), code.language)
    layout = _fit(code.layout, tally_of(code.layout), code.language)
    fits: Floats = _OF_TOKENS * tokens + (1 - _OF_TOKENS) * layout
    fits += _NEW_WORDS * np.log(max(len(code.tokens) / _LARGE, 1))
    return fits


def _fit(features: Hashes, tally: FeatureCounts, language: Language) -> Floats:
    """The mean over the features, against a contestant and against another project."""

    def ratios_to(crowd: Floats) -> Floats:
        project = (tally.everyone + _PRIOR_FILES * crowd) / (tally.all_files + _PRIOR_FILES)
        person = (tally.own + _PRIOR_FILES * project) / (tally.own_files + _PRIOR_FILES)
        found: Floats = person / crowd
        return found

    rates = background(language).views[Form.RAW]
    contest, recurrence = rates.at(features, Mixture())
    library, _ = rates.at(features, Mixture(project=1))
    ratios = np.array([ratios_to(contest), ratios_to(library)])
    weights = np.sqrt(recurrence + 0.01)
    means: Floats = np.log(_BORROWED + (1 - _BORROWED) * ratios) @ weights / (weights.sum() or 1)
    return means * len(features) / (len(features) + HALF_WEIGHT)
