"""A support-vector machine for each author, fitted to their files and to only some of the others'.

The files that most resemble an author's are usually rivals enough. In a large corpus they are so unlike the
rest that a machine takes distant files for its own; then rivals are drawn at random and by its mistakes.
"""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from np_core.system.arrays import Floats, Indices

_MIN_RIVALS = 150
_RIVALS_PER_FILE = 4
_KEPT_WEIGHTS = 3_000
_WEIGHTS_PER_FILE = 200
_TRIAL_WEIGHTS = 2_000  # enough to find a machine's mistakes
_TOLERATED_SHARE = 0.1  # of the machines that make one
_CORRECTIONS = 2
_THOROUGH = {"max_iter": 30}
_QUICK = {"max_iter": 6, "intercept_scaling": 0.3}  # a smaller constant feature converges sooner


@dataclass(frozen=True)
class Svm:
    weights: Floats  # as `strongest` gives them
    intercept: float


def fit_svms(files: Any, labels: Indices, seed: int) -> dict[int, Svm]:
    """`files` is a CSR matrix of unit rows."""
    fitter, authors = _Fitter(files, seed), np.unique(labels).tolist()
    machines, mistaken = {}, 0
    for author in authors:
        machines[author], is_mistaken = fitter.against_nearest(labels == author)
        mistaken += is_mistaken
        if mistaken > _TOLERATED_SHARE * len(authors):
            return {author: fitter.against_mistakes(labels == author) for author in authors}
    return machines


def strongest(dense: Floats, limit: int) -> Floats:
    """The places and the values of the largest entries."""
    places = np.flatnonzero(dense)
    if len(places) > limit:
        places = places[np.argpartition(-np.abs(dense[places]), limit)[:limit]]
    return np.stack([places, dense[places]])


class _Fitter:
    def __init__(self, files: Any, seed: int) -> None:
        self._files, self._columns, self._seed = files, files.tocsc(), seed
        self._random = np.random.default_rng(seed)

    def against_nearest(self, is_own: NDArray[np.bool_]) -> tuple[Svm, bool]:
        """The machine, and whether it takes a file that it never saw for its author's."""
        rows = _nearest(self._files @ self._total(is_own), is_own, _rivals(is_own))
        fitted = self._fit(rows, is_own, _THOROUGH)
        return _kept(fitted, is_own), bool(self._unseen_scores(fitted, rows).max() > 0)

    def against_mistakes(self, is_own: NDArray[np.bool_]) -> Svm:
        rivals = _rivals(is_own)
        drawn = self._random.choice(len(is_own), min(rivals, len(is_own)), replace=False)
        rows = np.union1d(_nearest(self._roughly(self._total(is_own)), is_own, rivals // 4), drawn)
        fitted = self._fit(rows, is_own, _QUICK)
        for _ in range(_CORRECTIONS):
            scores = self._unseen_scores(fitted, rows)
            worst = np.argsort(-scores, kind="stable")[: min(rivals * 3 // 2, np.sum(scores > -1))]
            is_in_margin = fitted.decision_function(self._files[rows]) > -1
            rows = np.append(rows[is_own[rows] | is_in_margin], worst)
            if not is_own[rows].all():
                fitted = self._fit(rows, is_own, _QUICK)
        return _kept(fitted, is_own)

    def _total(self, is_own: NDArray[np.bool_]) -> Floats:
        return np.asarray(self._files[is_own].sum(axis=0)).ravel()

    def _fit(self, rows: Indices, is_own: NDArray[np.bool_], effort: Any) -> LinearSVC:
        machine = LinearSVC(C=3, dual=True, tol=0.05, random_state=self._seed, **effort)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return machine.fit(self._files[rows], is_own[rows])

    def _roughly(self, weights: Floats) -> Floats:
        """Each file's product with the strongest of these."""
        places, values = strongest(weights, _TRIAL_WEIGHTS)
        return np.asarray(self._columns[:, places.astype(np.intp)] @ values.astype(np.float32))

    def _unseen_scores(self, fitted: LinearSVC, seen: Indices) -> Floats:
        scores: Floats = self._roughly(fitted.coef_[0]) + fitted.intercept_[0]
        scores[seen] = -np.inf
        return scores


def _rivals(is_own: NDArray[np.bool_]) -> int:
    return max(_MIN_RIVALS, _RIVALS_PER_FILE * int(is_own.sum()))


def _nearest(likeness: Floats, is_own: NDArray[np.bool_], rivals: int) -> Indices:
    """With the author's own first."""
    return np.argsort(-np.where(is_own, np.inf, likeness), kind="stable")[: is_own.sum() + rivals]


def _kept(fitted: LinearSVC, is_own: NDArray[np.bool_]) -> Svm:
    limit = max(_KEPT_WEIGHTS, _WEIGHTS_PER_FILE * int(is_own.sum()))
    return Svm(strongest(fitted.coef_[0], limit), fitted.intercept_[0])
