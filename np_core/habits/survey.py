"""Finds a file's habits, and the model's features behind each. It needs no model, and runs in a worker."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.lexer import Token
from np_core.cpp.tree import Kind, Node
from np_core.features.ngrams import LAYOUT, NgramSequence
from np_core.habits.catalog import HABITS
from np_core.habits.comments import prose_of
from np_core.habits.habit import Key, Mark
from np_core.habits.silencing import Silencer, silencers
from np_core.habits.subject import Anchor, Subject, anchor_of
from np_core.rewrite.forms import Form
from np_core.system.arrays import Hashes

_HALF = np.uint64(32)
_NOWHERE = (-1, "")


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


def spot_habits(subject: Subject) -> dict[Key, list[Mark]]:
    marks = defaultdict(list)
    for habit in HABITS.values():
        for found in habit.spot(subject):
            if found.start < found.end:
                marks[Key(habit.id, found.variant)].append(found)
    return marks


def make_survey(
    subject: Subject,
    marks: Mapping[Key, list[Mark]],
    standard: Node,
    sequences: Mapping[Form, list[NgramSequence]],
) -> Survey:
    lasting = set(map(anchor_of, standard.tokens()))
    sightings = []
    marked: defaultdict[Anchor, list[int]] = defaultdict(list)
    for number, (key, places) in enumerate(marks.items()):
        anchors = {anchor for found in places for anchor in found.anchors}
        sightings.append(
            Sighting.of(key, places, HABITS[key.rule].may_be_deep and not lasting.isdisjoint(anchors))
        )
        for anchor in anchors:
            marked[anchor].append(number)
    deep = {anchor: [n for n in numbers if sightings[n].is_deep] for anchor, numbers in marked.items()}
    behind = {
        form: _behind(found, marked if form is Form.RAW else deep)
        for form, found in sequences.items()
        if found
    }
    return Survey(
        subject.text,
        tuple(sightings),
        behind,
        tuple(prose_of(subject)),
        silencers(subject.text, subject.comments),
    )


def _anchors(sequence: NgramSequence) -> Iterable[Anchor]:
    if sequence.family != LAYOUT:
        return map(_first_anchor, sequence.sources)
    # A token's class says little of the token, unless it is a comment.
    return (
        anchor_of(token)
        if place % 2 and token.kind is Kind.COMMENT
        else _NOWHERE
        if place % 2
        else (anchor_of(token)[0], "")
        for place, token in enumerate(sequence.sources)
    )


def _first_anchor(source: Node | Token) -> Anchor:
    if not source.text and isinstance(source, Node):
        for item in source.items:
            if item.text:
                return anchor_of(item)
    return anchor_of(source) if source.text else _NOWHERE


def _behind(sequences: Sequence[NgramSequence], marked: Mapping[Anchor, list[int]]) -> FeatureLinks:
    every, touched = [], []
    for sequence in sequences:
        pairs = [
            (place, n) for place, anchor in enumerate(_anchors(sequence)) for n in marked.get(anchor, ())
        ]
        places, numbers = np.array(pairs, np.int64).reshape(-1, 2).T
        for length, runs in zip(sequence.lengths, sequence.runs(), strict=True):
            starts = places[:, None] - np.arange(length)
            in_range = (starts >= 0) & (starts < len(runs))
            hits, _ = np.unique((starts << 32 | numbers[:, None])[in_range], return_counts=True)
            every.append(runs)
            touched.append(
                runs[hits >> 32].astype(np.uint64) << _HALF | (hits & 0xFFFFFFFF).astype(np.uint64)
            )
    features, occurrences = np.unique(np.concatenate(every), return_counts=True)
    both, touches = np.unique(np.concatenate(touched), return_counts=True)
    owners = (both >> _HALF).astype(np.uint32)
    is_whole = touches == occurrences[np.searchsorted(features, owners)]
    return FeatureLinks(owners[is_whole], both[is_whole].astype(np.uint32))
