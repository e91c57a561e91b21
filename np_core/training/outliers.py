"""Training files that do not fit their label, by medians of held-out scores.

A file's lead is its author's score less the best other's. Means and standard deviations would be dragged
along by the very files that are sought.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.features.extraction import Features
from np_core.model.learners import Scorer
from np_core.system.arrays import Floats, Indices
from np_core.training.dataset import Dataset

_DEVIATIONS = 3
_NORMAL_SPREAD = 1.4826  # of a normal distribution, in median absolute deviations
_LEAST_SPREAD = 0.05


@dataclass(frozen=True)
class Leads:
    values: Floats  # NaN where the author has no file outside the fold
    rivals: Indices

    @classmethod
    def of(cls, dataset: Dataset, views: Sequence[tuple[Sequence[Scorer], Sequence[Features]]]) -> "Leads":
        """Each view has the model without each fold, and each file's features. Their scores are averaged."""
        values = np.zeros(len(dataset.samples))
        rivals = np.zeros(len(dataset.samples), np.intp)
        for row, (fold, author) in enumerate(zip(dataset.folds, dataset.labels, strict=True)):
            scores = np.mean([scorers[fold].score(files[row]).by_author for scorers, files in views], axis=0)
            own = scores[author]
            scores[author] = -np.inf
            rivals[row] = scores.argmax()
            values[row] = own - scores.max() if np.isfinite([own, scores.max()]).all() else np.nan
        return cls(values, rivals)

    def shortfalls(self, groups: Indices) -> Floats:
        """How many deviations each lead is below its group's median. It is 0 for an author who leads."""
        known = ~np.isnan(self.values)
        gaps = np.zeros(len(groups))
        for group in np.unique(groups[known]):
            members = known & (groups == group)
            gaps[members] = np.median(self.values[members]) - self.values[members]
        spread = _NORMAL_SPREAD * np.median(np.abs(gaps[known])) if known.any() else 0
        return np.where(self.values < 0, gaps, 0) / max(float(spread), _LEAST_SPREAD)

    def outliers(self, groups: Indices) -> NDArray[np.bool_]:
        return self.shortfalls(groups) > _DEVIATIONS
