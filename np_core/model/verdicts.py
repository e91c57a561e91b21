"""From a model's probabilities to a name, or "unknown"."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.model.model import ModelCard, Prediction
from np_core.model.shortlist import shortlisted
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats

_CANDIDATES = 5


class Basis(StrEnum):
    """What a name rests on."""

    STRUCTURE = "structure"  # `strict` alone gives it too
    SURFACE = "surface"


@dataclass(frozen=True)
class Candidate:
    author: str
    probability: float


@dataclass(frozen=True)
class Verdict:
    author: str | None = None  # None is "unknown"
    candidates: tuple[Candidate, ...] = ()


def may_be_judged(prediction: Prediction, analysis: Analysis) -> bool:
    return prediction.has_enough_code and analysis.has_standard_library


def answer(card: ModelCard, prediction: Prediction, analysis: Analysis) -> Verdict:
    return verdict(card, None, prediction.verdict, may_be_judged(prediction, analysis))


def verdicts(card: ModelCard, prediction: Prediction, analysis: Analysis) -> dict[Form, Verdict]:
    return {
        form: verdict(card, form, probabilities, may_be_judged(prediction, analysis))
        for form, probabilities in prediction.probabilities.items()
    }


def verdict(card: ModelCard, form: Form | None, probabilities: Floats, may_name: bool = True) -> Verdict:
    """Of one view, or with None the model's answer."""
    if not probabilities.any() or card.is_no_better_than_guessing:
        return Verdict()
    candidates = best_candidates(card.authors, probabilities)
    bar = card.views[form].calibration.name_above if form else card.answer.name_above
    is_named = may_name and probabilities.max() > bar
    return Verdict(candidates[0].author if is_named else None, candidates)


def basis(card: ModelCard, author: str | None, by_strict: Floats | None) -> Basis | None:
    if author is None:
        return None
    is_shared = by_strict is not None and verdict(card, Form.STRICT, by_strict).author == author
    return Basis.STRUCTURE if is_shared else Basis.SURFACE


def shortlist(card: ModelCard, by_strict: Floats | None) -> tuple[str, ...] | None:
    """The authors whom `strict` cannot rule out, the likeliest first."""
    if by_strict is None or card.is_no_better_than_guessing:
        return None
    return tuple(card.authors[index] for index in shortlisted(by_strict, card.shortlist_from))


def best_candidates(authors: Sequence[str], probabilities: Floats) -> tuple[Candidate, ...]:
    best = np.argsort(-probabilities, kind="stable")[:_CANDIDATES]
    return tuple(Candidate(authors[index], round(float(probabilities[index]), 6)) for index in best)
