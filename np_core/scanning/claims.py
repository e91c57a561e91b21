"""Whether the evidence fits a claimed author: for one file, and for all of a person's files together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from np_core.analysis.analyser import Analysis
from np_core.model.common.odds import against_outsiders, log_ratios_of, posterior
from np_core.model.evidence.combination import pooled as pooled_ratios
from np_core.model.model import ModelCard, Prediction
from np_core.model.verdicts import Basis, Candidate, Verdict, basis, may_be_judged, shortlist, verdict
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats


class Check(StrEnum):
    CONSISTENT = "consistent"
    MISMATCH = "mismatch"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Evidence:
    """What the verdict says of one file, or of several."""

    probabilities: Floats
    at_face_value: Floats
    claimed: int
    by_strict: Floats | None
    has_passage: bool = False  # that is unlike the claimed author
    mismatch_below: float | None = None  # where the class sets another bar than the model's

    @property
    def own(self) -> float:
        """The claimed author's probability, by the less favourable of the two."""
        return float(min(self.probabilities[self.claimed], self.at_face_value[self.claimed]))

    def for_accusing(self, card: ModelCard) -> Floats:
        """Gives for each author the probability that the threshold for a mismatch is set on."""
        return against_outsiders(self.at_face_value) if card.joint else self.at_face_value

    @classmethod
    def of(
        cls, claimed: str, card: ModelCard, prediction: Prediction, analysis: Analysis
    ) -> "Evidence | None":
        if (
            not card.has_seen(claimed, analysis.language)
            or not may_be_judged(prediction, analysis)
            or card.is_no_better_than_guessing
        ):
            return None
        author = card.authors.index(claimed)
        by_strict = prediction.probabilities.get(Form.STRICT)
        found = cls(prediction.verdict, prediction.at_face_value, author, by_strict)
        # Zero means that the scoring model had none of this author's files.
        return found if found.own > 0 else None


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
    rests_on: Basis | None = None
    shortlist: tuple[str, ...] | None = None
    reason: str | None = None  # why nothing of theirs could be checked


def unchecked(claimed: str, files: int, reason: str) -> Claim:
    return Claim(claimed, Check.INCONCLUSIVE, None, None, (), files, 0, 0, files, reason=reason)


def check_of(evidence: Evidence | None, card: ModelCard) -> Check:
    if evidence is None:
        return Check.INCONCLUSIVE
    if evidence.probabilities[evidence.claimed] > (card.answer.name_above if card.answer.guard else 0.5):
        return Check.INCONCLUSIVE if evidence.has_passage else Check.CONSISTENT
    is_unlikely = evidence.for_accusing(card)[evidence.claimed] < mismatch_bar(evidence, card)
    # A stale threshold promises nothing.
    return Check.MISMATCH if is_unlikely and not card.is_stale else Check.INCONCLUSIVE


def mismatch_bar(evidence: Evidence, card: ModelCard) -> float:
    return card.answer.mismatch_below if evidence.mismatch_below is None else evidence.mismatch_below


def stated_probability(evidence: Evidence | None) -> float | None:
    """To three figures, since the small ones are those that matter."""
    return float(f"{evidence.own:.3g}") if evidence else None


def pool(claimed: str, files: Sequence[Evidence | None], card: ModelCard) -> Claim:
    counts = Counter(check_of(file, card) for file in files)
    judged = [file for file in files if file]
    pooled = _together(judged, card) if judged else None
    check = check_of(pooled, card)
    if check is Check.CONSISTENT and counts[Check.MISMATCH]:
        check = Check.INCONCLUSIVE  # honest files must not hide one that is not
    best = verdict(card, None, pooled.probabilities) if pooled else Verdict()
    by_strict = pooled.by_strict if pooled else None
    return Claim(
        claimed,
        check,
        stated_probability(pooled),
        best.author,
        best.candidates,
        len(files),
        counts[Check.CONSISTENT],
        counts[Check.MISMATCH],
        counts[Check.INCONCLUSIVE],
        basis(card, best.author, by_strict),
        shortlist(card, by_strict),
    )


def _together(files: Sequence[Evidence], card: ModelCard) -> Evidence:
    combination = card.answer.combination

    def together(each: Sequence[Floats]) -> Floats:
        log_ratios = [log_ratios_of(probabilities) for probabilities in each]
        return posterior(combination.pooled(log_ratios) if combination else pooled_ratios(log_ratios))

    if len(files) == 1:
        return files[0]
    by_strict = [file.by_strict for file in files if file.by_strict is not None]
    verdicts = [file.probabilities for file in files]
    if card.answer.guard and by_strict and not _is_anyone_named_by_half(verdicts, card):
        # An attacker gets a little support out of every file, and that must not add up to a name.
        verdicts = by_strict
    return replace(
        files[0],
        probabilities=together(verdicts),
        at_face_value=together([file.at_face_value for file in files]),
        by_strict=together(by_strict) if by_strict else None,
        has_passage=any(file.has_passage for file in files),
    )


def _is_anyone_named_by_half(verdicts: Sequence[Floats], card: ModelCard) -> bool:
    files_by_author = np.sum(np.greater(verdicts, card.answer.name_above), axis=0)
    return bool(2 * files_by_author.max() >= len(verdicts))


def most_doubtful_first(claim: Claim) -> tuple[object, ...]:
    probability = 2 if claim.claimed_probability is None else claim.claimed_probability
    doubt = (claim.check is not Check.MISMATCH, not claim.mismatch, claim.check is Check.CONSISTENT)
    return *doubt, probability, claim.claimed
