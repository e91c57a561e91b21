"""What a survey of a file's habits finds, as it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.habits.habit import Key, Mark
from np_core.habits.silencing import Silencer
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes

NOWHERE = -1  # the offset of a feature that no one line shows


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


@dataclass(frozen=True)
class Sighting:
    """One habit, with all the places that show it."""

    key: Key
    is_deep: bool
    spans: tuple[tuple[int, int], ...]  # in the order of the file
    examples: tuple[str, ...]
    is_fixable: bool

    @classmethod
    def of(cls, key: Key, marks: Sequence[Mark], is_deep: bool) -> "Sighting":
        spans = tuple(sorted({(found.start, found.end) for found in marks}))
        examples = tuple(dict.fromkeys(found.example for found in marks if found.example))
        return cls(key, is_deep, spans, examples, any(found.is_fixable for found in marks))


@dataclass(frozen=True)
class FeatureLinks:
    """Pairs of a feature and a sighting that has a part in every occurrence of it."""

    features: Hashes
    sightings: NDArray[np.uint32]


@dataclass(frozen=True)
class Survey:
    text: str
    sightings: tuple[Sighting, ...]
    behind: dict[Form, FeatureLinks]
    prose: tuple[Token, ...]
    silencers: tuple[Silencer, ...]
    traces: dict[Form, Traces] = field(default_factory=dict)
    as_hidden: Traces | None = None  # only beside `standard`, whose model may have learned these
