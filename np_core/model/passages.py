"""How unlike an author, and unlike the rest of its file, each function or stretch of lines is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.bodies import function_spans
from np_core.cpp.lexer import lex
from np_core.cpp.tree import Kind
from np_core.features.fragments import Fragment, Occurrences
from np_core.model.background.crowd import background
from np_core.model.linear.profiles import IGNORED, NOVELTY, PRIOR_FILES, USUAL_LEVEL, WEIGHT_UNIT, Profiles
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, Indices, places_in
from np_core.system.text import line_ends

_LEAST_LINES = 8  # of code in a function
_WINDOW, _STRIDE, _MOST_WINDOWS = 15, 4, 200  # lines of code
_LEAST_FEATURES = 60
_FILE_FEATURES = 1_000

# `models.passages` fits these. For tokens and then for layout: the author's score, the other authors' mean
# and best, the score by the rest of the file, the share that both lack, and the weight at stake. Then the
# logarithms of the passage's size, the rest's and the author's files, and a constant.
_WEIGHTS = {
    True: np.concatenate(  # for a function
        [
            [-2.13, -1.52, 2.53, -3.04, 1.98, -2.18],
            [-0.86, 3.64, 2.74, -0.53, 10.46, 3.16],
            [1.01, 0.32, 3.07, -34.24],
        ]
    ),
    False: np.concatenate(
        [
            [-0.99, -0.28, 1.87, -0.05, 1.1, -0.05],
            [-3.62, 2.02, 2.4, 0.23, 5.31, 0.71],
            [-0.49, 1.76, 2.17, -23.27],
        ]
    ),
}


class Stretch(NamedTuple):
    line: int
    end_line: int
    is_function: bool


@dataclass(frozen=True)
class Measured:
    stretch: Stretch
    measures: Floats

    @property
    def doubt(self) -> float:
        """Above 0 in few honest files."""
        return float(self.measures @ _WEIGHTS[self.stretch.is_function])


def measure_passages(text: str, profiles: Profiles, author: int, elsewhere: Hashes) -> Iterator[Measured]:
    """`elsewhere` has the features of the submission's other files."""
    scorer = _PassageScorer(Occurrences.of(text), profiles, author, elsewhere)
    for stretch in _stretches(text):
        if (measures := scorer.measures(stretch)) is not None:
            yield Measured(stretch, measures)


def is_theirs_without(text: str, stretches: Sequence[Stretch], profiles: Profiles, author: int) -> bool:
    """Whether the rest of the file resembles the author more than it does anyone else."""
    kept = [
        it
        for n, it in enumerate(text.split("\n"), 1)
        if not any(first <= n <= last for first, last, _ in stretches)
    ]
    features = Fragment.of(["\n".join(kept)]).features
    places, _ = places_in(profiles.vocabulary, features)
    totals = profiles.weights.totals(places, profiles.files.size).reshape(profiles.files.shape).max(axis=1)
    return len(features) >= _LEAST_FEATURES and int(totals.argmax()) == author


def _stretches(text: str) -> Iterator[Stretch]:
    tokens, ends = lex(text), line_ends(text)
    words = [it.start for it in tokens if it.kind is not Kind.COMMENT and re.match(r"\w", it.text)]
    code = np.unique(ends.searchsorted(words)) + 1
    for span in function_spans(tokens):
        first, last = (ends.searchsorted(span) + 1).tolist()
        own = code[(code >= first) & (code <= last)].tolist()
        if len(own) >= _LEAST_LINES:
            yield Stretch(first, last, True)
        stride = max(_STRIDE, len(code) // _MOST_WINDOWS)
        for start in range(0, len(own) - _WINDOW, stride):  # a block may be pasted into a function
            yield Stretch(own[start], own[start + _WINDOW - 1], False)


class _PassageScorer:
    def __init__(self, shown: Occurrences, profiles: Profiles, author: int, elsewhere: Hashes) -> None:
        features = shown.features
        self._shown, self._profiles, self._author = shown, profiles, author
        self._profile = int(profiles.best_profiles(profiles.of_profiles(features)[1])[author])
        places, self._is_known = places_in(profiles.vocabulary, features)
        self._places: Indices = np.zeros(len(features), np.intp)
        self._places[self._is_known] = places
        self._levels = np.full(len(features), USUAL_LEVEL)
        self._levels[self._is_known] = profiles.levels[places]
        self._is_own = np.zeros(len(features), bool)
        self._is_own[np.flatnonzero(self._is_known)[profiles.weights.of_author(places, self._profile)[0]]] = (
            True
        )
        self._shares, self._recurrence = background().views[Form.RAW].at(features, 0.1)
        self._is_elsewhere, self._elsewhere = places_in(elsewhere, features)[1], len(elsewhere)

    def measures(self, stretch: Stretch) -> Floats | None:
        shown = self._shown
        is_inside, is_outside = np.zeros(len(shown.features), bool), self._is_elsewhere.copy()
        is_inside[
            shown.which[(shown.first_lines >= stretch.line) & (shown.last_lines <= stretch.end_line)]
        ] = True
        is_outside[
            shown.which[(shown.last_lines < stretch.line) | (shown.first_lines > stretch.end_line)]
        ] = True
        is_inside &= self._levels != IGNORED
        if is_inside.sum() < _LEAST_FEATURES:
            return None
        rest = min(max(is_outside.sum(), self._elsewhere), 2 * _FILE_FEATURES)
        families = (
            self._of_family(is_inside & (shown.is_layout == it), is_outside, rest) for it in (False, True)
        )
        sizes = np.log(np.array([is_inside.sum(), rest + 50, self._profiles.files.flat[self._profile]]))
        return np.concatenate([*families, sizes, [1]])

    def _of_family(self, chosen: NDArray[np.bool_], is_outside: NDArray[np.bool_], rest: int) -> Floats:
        profiles, levels = self._profiles, self._levels[chosen]
        stakes = np.bincount(levels, minlength=len(PRIOR_FILES)) @ profiles.costs + 1
        totals = profiles.weights.totals(self._places[chosen & self._is_known], profiles.files.size)
        scores = np.where(
            profiles.files.ravel() > 0, (WEIGHT_UNIT * totals - NOVELTY * stakes) / stakes, -np.inf
        )
        others = np.delete(scores.reshape(profiles.files.shape).max(axis=1), self._author)
        others = others[np.isfinite(others)] if np.isfinite(others).any() else scores[[self._profile]]
        priors, shares, recurrence = PRIOR_FILES[levels], self._shares[chosen], self._recurrence[chosen]
        by_rest = np.log((priors * shares + is_outside[chosen]) / (priors + rest / _FILE_FEATURES) / shares)
        is_new = ~self._is_own[chosen] & ~is_outside[chosen]
        return np.array(
            [
                scores[self._profile],
                others.mean(),
                others.max(),
                by_rest.sum() / (np.log1p(1 / priors).sum() + 1),
                recurrence @ is_new / (recurrence.sum() + 0.1),
                np.log(stakes[self._profile]),
            ]
        )
