"""Splits a link to an author among the channels, and finds the lines that carry most of each."""

from dataclasses import dataclass

import numpy as np

from np_core.exposure.known_lines import LineEvidence, known_lines
from np_core.exposure.reader_scores import Link
from np_core.exposure.reasons import KnownLine, Reason, TellingLine, Trait
from np_core.habits.sightings import NOWHERE, Ingredient
from np_core.model.known_files import KnownFile
from np_core.system.arrays import Floats, Hashes, Indices, places_in
from np_core.system.text import line_ends, readable

CHANNELS = {
    Ingredient.LAYOUT: Trait.LAYOUT,
    Ingredient.NAME: Trait.NAMES,
    Ingredient.COMMENT: Trait.COMMENTS,
    Ingredient.STRUCTURE: Trait.STRUCTURE,
}
_LINES_SHOWN = 3  # for each channel
_LEAST_POINTS = 1  # of a channel that is shown with lines
_LEAST_OF_THE_FIRST = 0.25  # a later line must carry this share of what the strongest does
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class _Weighed:
    """The features that an author has a weight for: what each adds, is made of, and its line from 0."""

    features: Hashes
    amounts: Floats
    ingredients: Indices
    lines: Indices  # NOWHERE for one that has no place in the file


@dataclass(frozen=True)
class Explainer:
    text: str
    author: int
    known_files: tuple[KnownFile, ...]  # the author's; none if they are not at hand
    held_out: int  # the fold that the scorers lack

    def reasons(self, link: Link, score: float) -> tuple[Reason, ...]:
        """Each channel has its share of the weights that speak for the author, times the score."""
        weighed = self._weighed(link)
        if weighed is None:
            return ()
        totals = np.bincount(weighed.ingredients, weighed.amounts, len(Ingredient)).clip(0)
        if not totals.any():
            return ()
        points = score * totals / totals.sum()
        reasons = [
            self._reason(weighed, ingredient, float(points[ingredient]))
            for ingredient in CHANNELS
            if points[ingredient] > 0
        ]
        return tuple(sorted(reasons, key=lambda reason: -reason.points))

    def _weighed(self, link: Link) -> _Weighed | None:
        if link.scorer is None or link.traces is None:
            return None
        features, amounts = link.scorer.contributions(link.traces.features, self.author)
        places, _ = places_in(link.traces.features, features)
        offsets = link.traces.offsets[places]
        lines = np.where(offsets == NOWHERE, NOWHERE, line_ends(self.text).searchsorted(offsets))
        return _Weighed(features, amounts, link.traces.ingredients[places].astype(np.intp), lines)

    def _reason(self, weighed: _Weighed, ingredient: Ingredient, points: float) -> Reason:
        is_own = (weighed.ingredients == ingredient) & (weighed.amounts > 0)
        is_placed = is_own & (weighed.lines != NOWHERE)
        by_line = np.bincount(weighed.lines[is_placed], weighed.amounts[is_placed])
        strongest = np.argsort(-by_line, kind="stable")[:_LINES_SHOWN] if points >= _LEAST_POINTS else ()
        texts = self.text.split("\n")
        shown = []
        for line in map(int, strongest):
            if by_line[line] < _LEAST_OF_THE_FIRST * by_line.max():
                break
            is_here = is_placed & (weighed.lines == line)
            evidence = LineEvidence(weighed.features[is_here], weighed.amounts[is_here])
            known = self._known_line(texts[line], evidence, ingredient is Ingredient.LAYOUT)
            share = float(by_line[line] / weighed.amounts[is_own].sum())
            shown.append(TellingLine(line + 1, _quoted(texts[line]), round(points * share, 1), known))
        return Reason(CHANNELS[ingredient], round(points, 1), tuple(shown))

    def _known_line(self, text: str, evidence: LineEvidence, by_layout: bool) -> KnownLine | None:
        if not self.known_files:
            return None
        place = known_lines(self.known_files).most_like(text, evidence, by_layout, self.held_out)
        if place is None:
            return None
        return KnownLine(place.file.name, place.line, _quoted(place.file.text.split("\n")[place.line - 1]))


def _quoted(line: str) -> str:
    text = readable(line.strip()).replace("\t", " ")
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
