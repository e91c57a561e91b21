"""Finds a file's habits, and the model's features behind each. It needs no model, and runs in a worker."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from np_core.cpp.tree import Kind, Node
from np_core.features.ngrams import LAYOUT, NgramSequence
from np_core.habits.as_hidden import AsHidden
from np_core.habits.catalog import HABITS
from np_core.habits.feature_places import Tracer
from np_core.habits.habit import Habit, Key, Mark
from np_core.habits.sightings import FeatureLinks, Sighting, Survey
from np_core.habits.silencing import silencers
from np_core.habits.subject import Anchor, Subject, anchor_of
from np_core.rewrite.forms import Form

_LOW_HALF = 0xFFFFFFFF
_NOWHERE = (-1, "")


def spot_habits(subject: Subject, habits: Iterable[Habit] = HABITS.values()) -> dict[Key, list[Mark]]:
    marks = {}
    for habit in habits:
        by_variant = defaultdict(list)
        for found in habit.spot(subject):
            if found.start < found.end:
                by_variant[found.variant].append(found)
        for variant, places in by_variant.items():
            marks[Key(habit.id, variant)] = places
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
    deep: defaultdict[Anchor, list[int]] = defaultdict(list)
    for number, (key, places) in enumerate(marks.items()):
        anchors = {anchor for found in places for anchor in found.anchors}
        is_deep = HABITS[key.rule].may_be_deep and not lasting.isdisjoint(anchors)
        sightings.append(Sighting.of(key, places, is_deep))
        for anchor in anchors:
            marked[anchor].append(number)
            if is_deep:
                deep[anchor].append(number)
    behind = {
        form: _behind(found, marked if form is Form.RAW else deep)
        for form, found in sequences.items()
        if found
    }
    tracer = Tracer(subject)
    traces = {form: tracer.traces(found) for form, found in sequences.items() if found}
    as_hidden = None
    if sequences.get(Form.STANDARD):
        hidden = AsHidden(subject, lasting)
        as_hidden = tracer.traces(hidden.sequences(), hidden.given_names)
    silenced = silencers(subject.text, subject.comments)
    return Survey(subject.text, tuple(sightings), behind, tuple(subject.prose), silenced, traces, as_hidden)


def _touches(sequence: NgramSequence, marked: Mapping[Anchor, list[int]]) -> NDArray[np.int64]:
    """Pairs each sighting with the places in the sequence that it has a part in, in that order."""
    numbers: list[int] = []
    places: list[int] = []
    is_layout = sequence.family == LAYOUT
    for place, source in enumerate(sequence.sources):
        if isinstance(source, Node):
            found = marked.get(_anchor_of_construct(source))
        elif is_layout and place % 2 == 0:
            found = marked.get((source.start, ""))
        elif is_layout and source.kind is not Kind.COMMENT:
            continue  # a token's class says little of the token, unless it is a comment
        else:
            found = marked.get((source.start, source.text))
        if found:
            for number in found:
                numbers.append(number)
                places.append(place)
    pairs: NDArray[np.int64] = np.array(numbers, np.int64) << 32 | np.array(places, np.int64)
    pairs.sort()
    return pairs


def _anchor_of_construct(node: Node) -> Anchor:
    """A construct goes by its own first token."""
    for item in node.items:
        if item.text:
            node = item
            break
    return (node.span[0], node.text) if node.span else _NOWHERE


def _behind(sequences: Sequence[NgramSequence], marked: Mapping[Anchor, list[int]]) -> FeatureLinks:
    """A pair of numbers is held as the two halves of one, which sorts faster."""
    every = []
    touched = []
    sources = None
    for sequence in sequences:
        if sequence.sources is not sources:
            sources = sequence.sources
            pairs = _touches(sequence, marked)
            previous = np.append(-1, pairs)[:-1]
        for length, runs in zip(sequence.lengths, sequence.runs, strict=True):
            # The runs that hold each place, less those that hold the sighting's previous place too.
            starts = pairs - np.arange(length)[:, None]
            hits = starts[(starts > previous) & (starts & _LOW_HALF < len(runs))]
            every.append(runs)
            touched.append(runs[hits & _LOW_HALF].astype(np.uint64) << 32 | hits.astype(np.uint64) >> 32)
    features, occurrences = np.unique(np.concatenate(every), return_counts=True)
    both, touches = np.unique(np.concatenate(touched), return_counts=True)
    owners = (both >> 32).astype(np.uint32)
    is_whole = touches == occurrences[np.searchsorted(features, owners)]
    return FeatureLinks(owners[is_whole], both[is_whole].astype(np.uint32))
