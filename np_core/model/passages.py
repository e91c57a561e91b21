"""How unlike an author, and unlike the rest of its file, each function or stretch of lines is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.bodies import function_spans
from np_core.cpp.lexer import lex
from np_core.cpp.tree import Kind
from np_core.features.fragments import Occurrences
from np_core.model.background.crowd import background
from np_core.model.background.rates import Mixture
from np_core.model.linear.profiles import IGNORED, NOVELTY, PRIOR_FILES, USUAL_LEVEL, WEIGHT_UNIT, Profiles
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Indices, places_in
from np_core.system.languages import Language
from np_core.system.serialization import from_json
from np_core.system.text import line_ends

_LEAST_LINES = 8  # of code in a function
_WINDOW, _STRIDE, _MOST_WINDOWS = 15, 4, 200  # lines of code
_MOST_TOGETHER = 3  # functions
_LEAST_FEATURES = 60
_FILE_FEATURES = 1_000
_MOSTLY_PROGRAMS = Mixture(coursework=0.1, project=0.1)

WEIGHTS_FILE = Path(__file__).with_name("passages.json")

_Mask = NDArray[np.bool_]


class Stretch(NamedTuple):
    line: int
    end_line: int
    is_function: bool


@dataclass(frozen=True)
class PassageWeights:
    """`models.passages` fits them. The last two of each are for the author's files and the constant."""

    of_function: tuple[float, ...]
    of_window: tuple[float, ...]
    usual_doubt: float  # a third of a class's files have no higher one, even where habits are unsteady


@cache
def passage_weights() -> PassageWeights:
    return from_json(WEIGHTS_FILE.read_bytes(), PassageWeights)


@dataclass(frozen=True)
class Measured:
    stretch: Stretch
    measures: Floats
    is_rest_theirs: bool  # whether the rest of the work resembles the author more than anyone else

    @property
    def doubt(self) -> float:
        """Above 0 in few honest files."""
        weights = passage_weights()
        return float(self.measures @ (weights.of_function if self.stretch.is_function else weights.of_window))


def measure_passages(
    text: str, profiles: Profiles, author: int, elsewhere: str = "", language: Language = Language.CPP
) -> Iterator[Measured]:
    """`elsewhere` is the text of the submission's other files."""
    scorer = _PassageScorer(Occurrences.of(text + "\n" + elsewhere), profiles, author, language)
    return filter(None, map(scorer.measured, _stretches(text, bool(elsewhere))))


def _stretches(text: str, has_other_files: bool) -> Iterator[Stretch]:
    tokens, ends = lex(text), line_ends(text)
    words = [it.start for it in tokens if it.kind is not Kind.COMMENT and re.match(r"\w", it.text)]
    code = np.unique(ends.searchsorted(words)) + 1
    functions = [(ends.searchsorted(span) + 1).tolist() for span in function_spans(tokens)]
    stride = max(_STRIDE, len(code) // _MOST_WINDOWS)

    def lines_of(first: int, last: int) -> list[int]:
        return [*code[(code >= first) & (code <= last)].tolist()]

    # Functions that were pasted together would each vouch for the other.
    runs = {(it[0], last) for n, it in enumerate(functions) for _, last in functions[n : n + _MOST_TOGETHER]}
    runs |= {(functions[0][0], functions[-1][1])} if functions and has_other_files else set()
    yield from (Stretch(*run, True) for run in sorted(runs) if len(lines_of(*run)) >= _LEAST_LINES)
    for own in (lines_of(*function) for function in functions):  # a block may be pasted into a function
        yield from (
            Stretch(own[n], own[n + _WINDOW - 1], False) for n in range(0, len(own) - _WINDOW, stride)
        )


class _Family(NamedTuple):
    """What the tokens say, or the layout."""

    inside: Floats
    rest: Floats
    novelty: Floats  # the share that the author lacks, that the rest lacks too, and the score by the rest

    @property
    def measures(self) -> Floats:
        """Each also times the root of the weight at stake, since more code is more evidence."""
        inside, rest = (np.exp(scores[-1] / 2) / 10 for scores in (self.inside, self.rest))
        return np.concatenate(
            [*self, inside * self.inside[:-1], rest * self.rest[:-1], inside * self.novelty]
        )


class _PassageScorer:
    def __init__(self, shown: Occurrences, profiles: Profiles, author: int, language: Language) -> None:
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
        self._shares, self._recurrence = background(language).views[Form.RAW].at(features, _MOSTLY_PROGRAMS)

    def measured(self, stretch: Stretch) -> Measured | None:
        shown = self._shown
        is_inside, is_outside = np.zeros((2, len(shown.features)), bool)
        is_inside[
            shown.which[(shown.first_lines >= stretch.line) & (shown.last_lines <= stretch.end_line)]
        ] = True
        is_outside[
            shown.which[(shown.last_lines < stretch.line) | (shown.first_lines > stretch.end_line)]
        ] = True
        is_inside, is_outside = is_inside & (self._levels != IGNORED), is_outside & (self._levels != IGNORED)
        if min(is_inside.sum(), is_outside.sum()) < _LEAST_FEATURES:
            return None
        tokens, layout = (
            self._of_family(shown.is_layout == it, is_inside, is_outside) for it in (False, True)
        )
        sizes = (
            is_inside.sum(),
            min(is_outside.sum(), 2 * _FILE_FEATURES),
            self._profiles.files.flat[self._profile],
        )
        lead = sum(family.rest[0] - family.rest[2] for family in (tokens, layout))
        measures = np.concatenate([tokens.measures, layout.measures, np.log(np.array(sizes)), [1]])
        return Measured(stretch, measures, bool(lead > 0))

    def _of_family(self, is_member: _Mask, is_inside: _Mask, is_outside: _Mask) -> _Family:
        chosen = is_member & is_inside
        priors, shares, recurrence = (
            PRIOR_FILES[self._levels[chosen]],
            self._shares[chosen],
            self._recurrence[chosen],
        )
        rest = min(is_outside.sum() / _FILE_FEATURES, 2)
        by_rest = np.log((priors * shares + is_outside[chosen]) / (priors + rest) / shares)
        is_unknown = ~self._is_own[chosen]
        novelty = (
            np.array([is_unknown, is_unknown & ~is_outside[chosen]]) @ recurrence / (recurrence.sum() + 0.1)
        )
        likeness = by_rest.sum() / (np.log1p(1 / priors).sum() + 1)
        return _Family(
            self._scores(chosen), self._scores(is_member & is_outside), np.append(novelty, likeness)
        )

    def _scores(self, chosen: _Mask) -> Floats:
        """The author's, and the mean and the best of the others', each by the weight at stake; and that."""
        profiles = self._profiles
        stakes = np.bincount(self._levels[chosen], minlength=len(PRIOR_FILES)) @ profiles.costs + 1
        totals = profiles.weights.totals(self._places[chosen & self._is_known], profiles.files.size)
        scores = np.where(profiles.files.ravel() > 0, WEIGHT_UNIT * totals / stakes - NOVELTY, -np.inf)
        others = np.delete(scores.reshape(profiles.files.shape).max(axis=1), self._author)
        others = others[np.isfinite(others)] if np.isfinite(others).any() else np.zeros(1)
        return np.array([scores[self._profile], others.mean(), others.max(), np.log(stakes[self._profile])])
