"""The bar for a mismatch where there is too little past work to set one: the class shows what is safe.

Those who hand in another's work fit very badly, and those whose habits are steady fit very well. So many
files in between mean that honest work may fit badly too, and only then must the bar stay cautious.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from np_core.model.common.odds import log_crowd
from np_core.model.model import ModelCard
from np_core.scanning.claims import check_of
from np_core.scanning.report import ScannedFile

_MOST_PAST_FILES = 2  # for each author, on average
_LEAST_CLASS = 12
_MISMATCH_BELOW, _IN_BETWEEN_FROM = 0.77, 1.2  # likelihood ratios
_IN_BETWEEN_TO = 0.5  # a probability
_MOST_IN_BETWEEN = 0.12


def with_class_bar(files: Sequence[ScannedFile], card: ModelCard) -> list[ScannedFile]:
    fits = {
        it.judged_as or id(it): it.evidence.at_face_value[it.evidence.claimed] for it in files if it.evidence
    }
    students = {file.result.claimed for file in files if file.evidence}
    if (
        card.background is None
        or card.files > _MOST_PAST_FILES * len(card.authors)
        or len(students) < _LEAST_CLASS
    ):
        return [*files]
    even = float(np.exp(-log_crowd(len(card.authors))))  # the probability at a ratio of 1
    if sum(_IN_BETWEEN_FROM * even <= fit < _IN_BETWEEN_TO for fit in fits.values()) > _MOST_IN_BETWEEN * len(
        fits
    ):
        return [*files]

    def updated(file: ScannedFile) -> ScannedFile:
        if file.evidence is None:
            return file
        evidence = replace(file.evidence, mismatch_below=_MISMATCH_BELOW * even)
        return replace(file, evidence=evidence, result=replace(file.result, check=check_of(evidence, card)))

    return [*map(updated, files)]
