"""Traces each of a view's features to a place in the file, and to what it is made of."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.cpp.tree import ROOTS, Kind, Node
from np_core.features.ngrams import COMMENT, LAYOUT, NgramSequence
from np_core.habits.renaming import declarations
from np_core.habits.subject import Subject
from np_core.system.arrays import Hashes

NOWHERE = -1  # the offset of a feature that no one line shows

_OUTLINE = "outline"  # the family in which the file's own names are blanked
_SPREAD_OUT = (*ROOTS, Kind.MEMBERS, Kind.BLOCK)  # their shape is that of all their lines together


class Ingredient(IntEnum):
    """What a feature is made of. One that has several counts as the last of them."""

    STRUCTURE = 0
    NAME = 1
    LAYOUT = 2
    COMMENT = 3  # or a directive, or a macro's use


@dataclass(frozen=True)
class Traces:
    """For each of a view's features, its ingredient and the offset of its first occurrence."""

    features: Hashes
    ingredients: NDArray[np.uint8]
    offsets: NDArray[np.int32]

    def without(self, ingredient: Ingredient) -> "Traces":
        is_kept = self.ingredients != ingredient
        return Traces(self.features[is_kept], self.ingredients[is_kept], self.offsets[is_kept])


class Tracer:
    def __init__(self, subject: Subject) -> None:
        self._in_directives = {token.start for line in subject.directives for token in line.line}
        macros = (line.operand for line in subject.directives if line.name == "define")
        self._by_word = dict.fromkeys(macros, Ingredient.COMMENT)
        self._by_word |= {symbol.name: Ingredient.NAME for symbol in subject.program.fact(declarations)}

    def traces(self, sequences: Sequence[NgramSequence], impersonal: Set[str] = frozenset()) -> Traces:
        """Names in `impersonal` were not chosen by the author, and so count as structure."""
        by_word = {word: found for word, found in self._by_word.items() if word not in impersonal}
        features, ingredients, offsets = [], [], []
        for sequence in sequences:
            singles = self._ingredients(sequence, by_word)
            starts = np.array([_offset(source) for source in sequence.sources], np.int32)
            for length, runs in zip(sequence.lengths, sequence.runs, strict=True):
                windows = [slice(place, place + len(runs)) for place in range(length)]
                features.append(runs)
                ingredients.append(np.max([singles[window] for window in windows], axis=0))
                offsets.append(starts[windows[length // 2]])
        distinct, firsts = np.unique(np.concatenate(features), return_index=True)
        return Traces(distinct, np.concatenate(ingredients)[firsts], np.concatenate(offsets)[firsts])

    def _ingredients(self, sequence: NgramSequence, by_word: Mapping[str, Ingredient]) -> NDArray[np.uint8]:
        if sequence.family == COMMENT:
            return np.full(len(sequence.sources), Ingredient.COMMENT, np.uint8)
        if sequence.family == LAYOUT:  # which in a directive mostly shows what the directive says
            in_directive = [self._is_directive(source) for source in sequence.sources]
            return np.where(in_directive, Ingredient.COMMENT, Ingredient.LAYOUT).astype(np.uint8)
        found = np.zeros(len(sequence.sources), np.uint8)
        if sequence.family != _OUTLINE:
            found[:] = [by_word.get(source.text, 0) for source in sequence.sources]
        found[[self._is_directive(source) for source in sequence.sources]] = Ingredient.COMMENT
        return found

    def _is_directive(self, source: Node | Token) -> bool:
        if isinstance(source, Token):
            return source.start in self._in_directives
        return source.kind is Kind.DIRECTIVE


def _offset(source: Node | Token) -> int:
    if isinstance(source, Token):
        return source.start
    if source.kind in _SPREAD_OUT:
        return NOWHERE
    while source.items:
        source = source.items[0]
    return source.span[0] if source.span else NOWHERE
