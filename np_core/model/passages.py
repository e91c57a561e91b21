"""How unlike an author, and unlike the rest of its file, each function or stretch of lines is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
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
from np_core.model.linear.profiles import (
    IGNORED,
    LEVELS,
    NOVELTY,
    PRIOR_FILES,
    USUAL_LEVEL,
    WEIGHT_UNIT,
    Profiles,
)
from np_core.rewrite.forms import Form
from np_core.system.arrays import Floats, Hashes, Indices, places_in
from np_core.system.languages import Language
from np_core.system.serialization import from_json
from np_core.system.text import line_ends

_LEAST_LINES = 8  # of code in a function
_WINDOW, _STRIDE, _MOST_WINDOWS = 15, 4, 200  # lines of code
_MOST_TOGETHER = 3  # functions
_LEAST_FEATURES = 60
_AT_ONCE = 64  # stretches
_FILE_FEATURES = 1_000
_MOSTLY_PROGRAMS = Mixture(coursework=0.1, project=0.1)

WEIGHTS_FILE = Path(__file__).with_name("passages.json")

_WORD_START = re.compile(r"\w")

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
    stretches = list(_stretches(text, bool(elsewhere)))
    if not stretches:
        return
    scorer = _PassageScorer(Occurrences.of(text + "\n" + elsewhere), profiles, author, language)
    for start in range(0, len(stretches), _AT_ONCE):
        yield from scorer.measured(stretches[start : start + _AT_ONCE])


def _stretches(text: str, has_other_files: bool) -> Iterator[Stretch]:
    tokens = lex(text)
    ends = line_ends(text)
    words = [token for token in tokens if token.kind is not Kind.COMMENT and _WORD_START.match(token.text)]
    code: list[int] = sorted(set((ends.searchsorted([word.start for word in words]) + 1).tolist()))
    functions = [(ends.searchsorted(span) + 1).tolist() for span in function_spans(tokens)]
    stride = max(_STRIDE, len(code) // _MOST_WINDOWS)

    def lines_of(first: int, last: int) -> list[int]:
        return code[bisect_left(code, first) : bisect_right(code, last)]

    # Functions that were pasted together would each vouch for the other.
    runs = {
        (opening[0], last)
        for n, opening in enumerate(functions)
        for _, last in functions[n : n + _MOST_TOGETHER]
    }
    runs |= {(functions[0][0], functions[-1][1])} if functions and has_other_files else set()
    yield from (Stretch(*run, True) for run in sorted(runs) if len(lines_of(*run)) >= _LEAST_LINES)
    for own in (lines_of(*function) for function in functions):  # a block may be pasted into a function
        yield from (
            Stretch(own[n], own[n + _WINDOW - 1], False) for n in range(0, len(own) - _WINDOW, stride)
        )


class _FamilyMeasures(NamedTuple):
    """Each table has a row for each stretch."""

    inside: Floats
    rest: Floats
    novelty: Floats  # the share that the author lacks, that the rest lacks too, and the score by the rest

    @property
    def measures(self) -> Floats:
        """Each also times the root of the weight at stake, since more code is more evidence."""
        inside, rest = (np.exp(scores[:, -1:] / 2) / 10 for scores in (self.inside, self.rest))
        scaled = [inside * self.inside[:, :-1], rest * self.rest[:, :-1], inside * self.novelty]
        return np.hstack([*self, *scaled])

    @property
    def lead(self) -> Floats:
        """By how much the rest of the work is more like the author than like the best of the others."""
        return self.rest[:, 0] - self.rest[:, 2]


class _PassageScorer:
    def __init__(self, shown: Occurrences, profiles: Profiles, author: int, language: Language) -> None:
        order = np.argsort(shown.first_lines, kind="stable")
        self._which = shown.which[order]
        self._first_lines = shown.first_lines[order]
        self._last_lines = shown.last_lines[order]
        self._earliest_ends = np.full(len(shown.features), np.iinfo(np.intp).max)
        np.minimum.at(self._earliest_ends, shown.which, shown.last_lines)
        self._latest_starts = np.zeros(len(shown.features), np.intp)
        np.maximum.at(self._latest_starts, shown.which, shown.first_lines)
        profile = profiles.best_profile(shown.features, author)
        self._profile_files = profiles.files.flat[profile]
        places, is_known = places_in(profiles.vocabulary, shown.features)
        self._is_counted = np.ones(len(shown.features), bool)
        self._is_counted[is_known] = profiles.levels[places] != IGNORED
        self._members = [self._is_counted & ~shown.is_layout, self._is_counted & shown.is_layout]
        self._families = [
            _Family(shown.features[is_member], profiles, profile, language) for is_member in self._members
        ]

    def measured(self, stretches: Sequence[Stretch]) -> Iterator[Measured]:
        """Leaves out a stretch if it, or the rest, has too few features."""
        is_inside, is_outside = self._features_of(stretches)
        inside_sizes = is_inside.sum(axis=1)
        outside_sizes = is_outside.sum(axis=1)
        kept = np.flatnonzero(np.minimum(inside_sizes, outside_sizes) >= _LEAST_FEATURES)
        if not len(kept):
            return
        rest_sizes = outside_sizes[kept].clip(max=2 * _FILE_FEATURES)
        tokens, layout = (
            family.measured(
                is_inside[kept].compress(is_member, 1), is_outside[kept].compress(is_member, 1), rest_sizes
            )
            for family, is_member in zip(self._families, self._members, strict=True)
        )
        sizes = np.column_stack([inside_sizes[kept], rest_sizes, np.full(len(kept), self._profile_files)])
        table = np.hstack([tokens.measures, layout.measures, np.log(sizes), np.ones((len(kept), 1))])
        for number, measures, lead in zip(kept.tolist(), table, tokens.lead + layout.lead, strict=True):
            yield Measured(stretches[number], measures, bool(lead > 0))

    def _features_of(self, stretches: Sequence[Stretch]) -> tuple[_Mask, _Mask]:
        """Gives a row for each stretch: of the features that show inside it, and of those outside."""
        is_inside, is_outside = np.zeros((2, len(stretches), len(self._is_counted)), bool)
        for row, (line, end_line, _) in enumerate(stretches):
            starting = slice(*self._first_lines.searchsorted([line, end_line + 1]))
            is_inside[row].put(self._which[starting].compress(self._last_lines[starting] <= end_line), True)
            is_outside[row] = (self._earliest_ends < line) | (self._latest_starts > end_line)
        return is_inside & self._is_counted, is_outside & self._is_counted


class _Family:
    """A file's features of one kind: what the tokens say, or the layout."""

    def __init__(self, features: Hashes, profiles: Profiles, profile: int, language: Language) -> None:
        self._profiles = profiles
        self._profile = profile
        self._places, self._is_known = places_in(profiles.vocabulary, features)
        levels = np.full(len(features), USUAL_LEVEL)
        levels[self._is_known] = profiles.levels[self._places]
        self._at_level = np.eye(LEVELS, dtype=np.float32).take(levels, axis=0)  # a row for each feature
        self._priors = PRIOR_FILES[levels]
        self._shares, self._recurrence = background(language).views[Form.RAW].at(features, _MOSTLY_PROGRAMS)
        own, _ = profiles.weights.of_author(self._places, profile)
        self._novelty = self._recurrence.copy()
        self._novelty[np.flatnonzero(self._is_known)[own]] = 0

    def measured(self, is_inside: _Mask, is_outside: _Mask, rest_sizes: Indices) -> _FamilyMeasures:
        inside = is_inside.astype(np.float64)
        in_both = (is_inside & is_outside).astype(np.float64)
        at_stake = inside @ self._recurrence + 0.1
        lacked_by_author = inside @ self._novelty / at_stake
        lacked_by_both = (inside - in_both) @ self._novelty / at_stake
        likeness = self._likeness(inside, in_both, rest_sizes / _FILE_FEATURES)
        scores = self._scores(np.vstack([is_inside, is_outside]))
        novelty = np.column_stack([lacked_by_author, lacked_by_both, likeness])
        return _FamilyMeasures(scores[: len(inside)], scores[len(inside) :], novelty)

    def _likeness(self, inside: Floats, in_both: Floats, rest_files: Floats) -> Floats:
        """Scores each stretch by a profile of the rest of its file, which counts for so many files.

        A feature adds the logarithm of (prior + [the rest has it] / share) / (prior + files).
        """
        counted = slice(IGNORED + 1, None)
        by_level = (inside @ self._at_level)[:, counted]
        priors = PRIOR_FILES[counted]
        gains = in_both @ np.log1p(1 / (self._priors * self._shares))
        losses = (by_level * np.log1p(rest_files[:, None] / priors)).sum(axis=1)
        likeness: Floats = (gains - losses) / (by_level @ np.log1p(1 / priors) + 1)
        return likeness

    def _scores(self, subsets: _Mask) -> Floats:
        """Gives a row for each subset of the features.

        It has the author's score, the mean and the best of the others', and the log of the weight at stake.
        """
        profiles = self._profiles
        by_level = subsets.astype(np.float32) @ self._at_level
        stakes = by_level @ profiles.costs + 1
        known = subsets.compress(self._is_known, axis=1)
        totals = profiles.weights.totals_of_subsets(self._places, known, profiles.files.size)
        scores = np.where(profiles.files.ravel() > 0, WEIGHT_UNIT * totals / stakes - NOVELTY, -np.inf)
        by_author = scores.reshape(len(subsets), *profiles.files.shape).max(axis=2)
        is_other = profiles.files.max(axis=1) > 0
        is_other[self._profile // profiles.files.shape[1]] = False
        others = by_author[:, is_other] if is_other.any() else np.zeros((len(subsets), 1))
        own = scores[:, self._profile]
        return np.column_stack(
            [own, others.mean(axis=1), others.max(axis=1), np.log(stakes[:, self._profile])]
        )
