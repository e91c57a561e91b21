"""What a whole class's new work shows of its model: how far it can be trusted, and how well it does.

A model cannot know what changed since the past work, such as a new editor. The class's median shows it, and a
minority of cheats can only lower that, which accuses fewer. Nor can a model of little past work know that a
class's habits are steady. That shows in the weakest of the work that does fit, where cheats are not.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from np_core.model.common.odds import log_crowd, log_odds, log_ratios_of, posterior, probability_at
from np_core.model.model import ModelCard
from np_core.scanning.claims import Check, Claim, Evidence, check_of, mismatch_bar
from np_core.scanning.report import ScannedFile
from np_core.scanning.results import FileResult
from np_core.system.arrays import Floats

_Judged = TypeVar("_Judged", FileResult, Claim)

_LEAST_CLASS = 12
_BELOW_THE_MEDIAN = np.log(20)  # where no style is left, next to no one fits that much worse than the rest
_WEAKEST_SHARE = 0.1
_BELOW_THE_WEAKEST = np.log(400)
_LEAST_AGAINST = np.log(2)  # however steady the class is
_FEW_DISGUISED = 2
_DISGUISED_SHARE = 0.1
_WORTH_CHECKING = 0.5  # the share of others' work that is caught


def with_class_bar(files: Sequence[ScannedFile], card: ModelCard) -> list[ScannedFile]:
    checked = _of_a_whole_class(files)
    if not checked or not card.joint:
        return list(files)
    even = -log_crowd(authors=1)
    fits = log_odds(np.array([evidence.for_accusing(card)[evidence.claimed] for evidence in checked]))
    usual = max(float(np.median(fits)), even)  # below that, it is the names on the files that are wrong
    allowed = max(card.answer.mismatch_below, _bar_for_steadiness(fits[fits > even], even))
    bar = min(allowed, probability_at(usual - _BELOW_THE_MEDIAN))

    def updated(file: ScannedFile) -> ScannedFile:
        if file.evidence is None:
            return file
        evidence = replace(file.evidence, mismatch_below=bar)
        return replace(file, evidence=evidence, result=replace(file.result, check=check_of(evidence, card)))

    return [updated(file) for file in files]


def _bar_for_steadiness(fitting: Floats, even: float) -> float:
    """Where next to no one fits only a little, honest work does not fit badly either."""
    if len(fitting) < _LEAST_CLASS:
        return 0
    weakest = float(np.quantile(fitting, _WEAKEST_SHARE))
    return probability_at(min(weakest - _BELOW_THE_WEAKEST, even - _LEAST_AGAINST))


def without_loose_name(judged: _Judged, card: ModelCard) -> _Judged:
    """Names a classmate only with a mismatch. Alone, such a name is on too much honest coursework."""
    is_checked = judged.claimed_probability is not None and not card.is_stale
    if is_checked and judged.check is not Check.MISMATCH and judged.author not in (None, judged.claimed):
        return replace(judged, author=None, rests_on=None)
    return judged


def seems_disguised_by_habit(files: Sequence[ScannedFile]) -> bool:
    """Says whether so many students are marked that the views must disagree on honest work like theirs."""
    students = {evidence.claimed for evidence in _of_a_whole_class(files)}
    marked = {file.evidence.claimed for file in files if file.evidence and file.result.possibly_disguised}
    return bool(students) and len(marked) > max(_FEW_DISGUISED, _DISGUISED_SHARE * len(students))


def weakness_of(files: Sequence[ScannedFile], card: ModelCard) -> str | None:
    """Says so if the check would miss most of the work, were it handed in under another's name."""
    checked = _of_a_whole_class(files)
    if not checked or card.is_stale or not card.answer.mismatch_below:
        return None
    caught = [_as_an_outsiders(evidence, card) < mismatch_bar(evidence, card) for evidence in checked]
    share = float(np.mean(caught))
    if share >= _WORTH_CHECKING:
        return None
    return (
        "This class's style is too unsettled for a firm check: its new work is much unlike its past work. "
        f"Only about {share:.0%} of work by someone else would be a mismatch, so no flag is no all-clear."
    )


def _as_an_outsiders(evidence: Evidence, card: ModelCard) -> Floats:
    """Gives a file's fit under each other name, were its writer not in the model."""
    log_ratios = log_ratios_of(evidence.at_face_value)
    log_ratios[evidence.claimed] = -np.inf
    fits = replace(evidence, at_face_value=posterior(log_ratios)).for_accusing(card)
    return np.delete(fits, evidence.claimed)


def accuracy_in(files: Sequence[ScannedFile]) -> float | None:
    """Gives the share of a class's programs whose claimed author comes first. Others' work lowers it."""
    checked = _of_a_whole_class(files)
    firsts = [evidence.probabilities.argmax() == evidence.claimed for evidence in checked]
    return float(np.mean(firsts)) if firsts else None


def _of_a_whole_class(files: Sequence[ScannedFile]) -> list[Evidence]:
    """Gives each program's evidence once, or nothing if too few students have any."""
    by_program = {file.judged_as or file.result.path: file.evidence for file in files if file.evidence}
    students = {evidence.claimed for evidence in by_program.values()}
    return list(by_program.values()) if len(students) >= _LEAST_CLASS else []
