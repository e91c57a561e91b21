"""Whether the evidence fits a claimed author: for one file, and for all of a person's files together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from np_core.analysis.analyser import Analysis, Status
from np_core.model.model import ModelCard, Prediction
from np_core.model.verdicts import Candidate, Verdict, may_be_judged, verdict
from np_core.system.arrays import Floats

_TINY = 1e-30


class Check(StrEnum):
    CONSISTENT = "consistent"
    MISMATCH = "mismatch"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Evidence:
    """What the verdict says of one file, or of several."""

    probabilities: Floats
    own: float  # the claimed author's
    may_accuse: bool

    @classmethod
    def of(
        cls, claimed: str, card: ModelCard, prediction: Prediction, analysis: Analysis
    ) -> "Evidence | None":
        if claimed not in card.authors or not may_be_judged(prediction, analysis):
            return None
        probabilities = prediction.verdict
        own = float(probabilities[card.authors.index(claimed)])
        # Zero means that the scoring model had none of this author's files.
        return cls(probabilities, own, analysis.status is Status.OK) if own > 0 else None


@dataclass(frozen=True)
class Claim:
    """One verdict on all the files that are claimed for a person."""

    claimed: str
    check: Check
    claimed_probability: float | None
    author: str | None
    candidates: tuple[Candidate, ...]
    files: int
    consistent: int
    mismatch: int
    inconclusive: int


def check_of(evidence: Evidence | None, card: ModelCard) -> Check:
    if evidence is None:
        return Check.INCONCLUSIVE
    if evidence.own > 0.5:
        return Check.CONSISTENT
    is_unlikely = evidence.own < card.answer.mismatch_below
    # A stale threshold promises nothing.
    return Check.MISMATCH if is_unlikely and evidence.may_accuse and not card.is_stale else Check.INCONCLUSIVE


def stated_probability(evidence: Evidence | None) -> float | None:
    """To three figures, since the small ones are those that matter."""
    return float(f"{evidence.own:.3g}") if evidence else None


def pool(claimed: str, files: Sequence[Evidence | None], card: ModelCard) -> Claim:
    counts = Counter(check_of(file, card) for file in files)
    judged = [file for file in files if file]
    judged = [file for file in judged if file.may_accuse] or judged
    pooled = _mean(judged, card.authors.index(claimed)) if judged else None
    check = check_of(pooled, card)
    if check is Check.CONSISTENT and counts[Check.MISMATCH]:
        check = Check.INCONCLUSIVE  # honest files must not hide one that is not
    best = verdict(card, None, pooled.probabilities) if pooled else Verdict()
    tally = (counts[kind] for kind in Check)
    return Claim(claimed, check, stated_probability(pooled), best.author, best.candidates, len(files), *tally)


def _mean(files: Sequence[Evidence], author: int) -> Evidence:
    """Geometric, with "someone else" as a further author. A product would take the files as independent."""
    table = np.array([np.append(file.probabilities, 1 - file.probabilities.sum()) for file in files])
    mean = np.exp(np.log(table.clip(_TINY)).mean(axis=0))
    probabilities = mean[:-1] / mean.sum()
    return Evidence(probabilities, float(probabilities[author]), files[0].may_accuse)


def most_doubtful_first(claim: Claim) -> tuple[object, ...]:
    probability = 2 if claim.claimed_probability is None else claim.claimed_probability
    doubt = (claim.check is not Check.MISMATCH, not claim.mismatch, claim.check is Check.CONSISTENT)
    return *doubt, probability, claim.claimed
