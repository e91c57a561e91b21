"""Traces each of a view's features to a place in the file, and to what it is made of."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.cpp.tree import ROOTS, Kind, Node
from np_core.features.ngrams import COMMENT, LAYOUT, NgramSequence
from np_core.habits.renaming import declarations
from np_core.habits.sightings import NOWHERE, Ingredient, Traces
from np_core.habits.subject import Subject
from np_core.system.arrays import Hashes

_OUTLINE = "outline"  # the family in which the file's own names are blanked
_SPREAD_OUT = (*ROOTS, Kind.MEMBERS, Kind.BLOCK)  # their shape is that of all their lines together


# In these families the words do not matter.
_WHOLLY = {COMMENT: Ingredient.COMMENT, LAYOUT: Ingredient.LAYOUT, _OUTLINE: Ingredient.STRUCTURE}


class _Places(NamedTuple):
    """Where the sources of a sequence lie."""

    sources: Sequence[Node | Token]
    offsets: NDArray[np.int32]
    directives: list[int]  # the numbers of those that lie in a directive


class Tracer:
    def __init__(self, subject: Subject) -> None:
        self._in_directives = {token.start for line in subject.directives for token in line.line}
        macros = (line.operand for line in subject.directives if line.name == "define")
        self._by_word = dict.fromkeys(macros, Ingredient.COMMENT)
        self._by_word |= {symbol.name: Ingredient.NAME for symbol in subject.program.fact(declarations)}

    def traces(self, sequences: Sequence[NgramSequence], impersonal: Set[str] = frozenset()) -> Traces:
        """Names in `impersonal` were not chosen by the author, and so count as structure."""
        by_word = {word: found for word, found in self._by_word.items() if word not in impersonal}
        features = []
        ingredients = []
        offsets = []
        places = self._places([])
        for sequence in sequences:
            if sequence.sources is not places.sources:  # neighbours often share them
                places = self._places(sequence.sources)
            singles = _ingredients(sequence.family, places, by_word)
            for length, runs in zip(sequence.lengths, sequence.runs, strict=True):
                middle = length // 2
                features.append(runs)
                ingredients.append(_highest_of_each(singles, length, len(runs)))
                offsets.append(places.offsets[middle : middle + len(runs)])
        every = np.concatenate(features)
        firsts = _first_occurrences(every)
        return Traces(every[firsts], np.concatenate(ingredients)[firsts], np.concatenate(offsets)[firsts])

    def _places(self, sources: Sequence[Node | Token]) -> _Places:
        offsets: list[int] = []
        directives: list[int] = []
        for source in sources:
            if isinstance(source, Node):
                offset = _offset(source)
                is_directive = source.kind is Kind.DIRECTIVE
            else:
                offset = source.start
                is_directive = offset in self._in_directives
            if is_directive:
                directives.append(len(offsets))
            offsets.append(offset)
        return _Places(sources, np.array(offsets, np.int32), directives)


def _ingredients(family: str, places: _Places, by_word: Mapping[str, int]) -> NDArray[np.uint8]:
    """Gives the ingredient of each source by itself."""
    if family in _WHOLLY:
        found = np.full(len(places.sources), _WHOLLY[family], np.uint8)
    else:
        found = np.array([by_word.get(source.text, 0) for source in places.sources], np.uint8)
    found[places.directives] = Ingredient.COMMENT  # even its layout mostly shows what a directive says
    return found


def _highest_of_each(singles: NDArray[np.uint8], length: int, count: int) -> NDArray[np.uint8]:
    """Gives the highest value in each of the first `count` runs of this length."""
    highest = singles[:count]
    for place in range(1, length):
        highest = np.maximum(highest, singles[place : place + count])
    return highest


def _first_occurrences(features: Hashes) -> NDArray[np.uint32]:
    """Gives the first place of each distinct feature, in the features' order.

    A feature and its place are sorted as the halves of one number, many times as fast as in `np.unique`.
    """
    pairs = features.astype(np.uint64) << 32 | np.arange(len(features), dtype=np.uint64)
    pairs.sort()
    is_first = np.ones(len(pairs), np.bool_)
    is_first[1:] = pairs[1:] >> 32 != pairs[:-1] >> 32
    return pairs[is_first].astype(np.uint32)


def _offset(source: Node) -> int:
    if source.kind in _SPREAD_OUT:
        return NOWHERE
    while source.items:
        source = source.items[0]
    return source.span[0] if source.span else NOWHERE
