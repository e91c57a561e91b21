"""A program's written habits beside those of past work, each with its counts and a line from both."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from np_core.habits.counted_text import CountedText, prevailing
from np_core.habits.habit import Key, Line
from np_core.habits.written import OPEN_TITLES, TITLES
from np_core.model.past_tallies import HabitTally
from np_core.model.past_work import PastWork

Mask = Callable[[str], str]

_MOST = 8
_MOST_OF_A_RULE = 2
_COMMON = 0.7  # of the other authors' files; a habit that so many show says nothing for a person
_LEAST_LINES = 3  # for a way that the past work has too to be called a change
_SELDOM = 0.25  # lines of past work that do it this way, for each that does it the usual way


@dataclass(frozen=True)
class PastHabit:
    """A habit, and how much of one person's past work shows it."""

    key: Key
    files: int
    lines: int

    @property
    def title(self) -> str:
        if self.key.rule in OPEN_TITLES:
            return OPEN_TITLES[self.key.rule].format(self.key.variant)
        return TITLES[self.key]

    @property
    def word(self) -> str | None:
        """The end of the title, if that is from a file. The rest is ours, and names no one."""
        return self.key.variant if self.key.rule in OPEN_TITLES else None

    def masked(self, text: Mask) -> "PastHabit":
        return replace(self, key=Key(self.key.rule, text(self.word))) if self.word else self


@dataclass(frozen=True)
class HabitExample:
    habit: PastHabit
    past: Line  # that shows it, or else what they did `instead`
    here: Line | None = None  # None for a missing habit
    lines_here: int = 0
    instead: PastHabit | None = None

    def masked(self, text: Mask, path: Mask) -> "HabitExample":
        def line(quoted: Line) -> Line:
            return Line(path(quoted.path), quoted.line, text(quoted.text))

        return replace(
            self,
            habit=self.habit.masked(text),
            past=line(self.past),
            here=self.here and line(self.here),
            instead=self.instead and self.instead.masked(text),
        )


@dataclass(frozen=True)
class Resemblance:
    """The habits of the other person whom the verdict names."""

    person: str
    past_paths: tuple[str, ...]
    habits: tuple[HabitExample, ...]

    def masked(self, text: Mask, path: Mask, person: Mask) -> "Resemblance":
        habits = tuple(example.masked(text, path) for example in self.habits)
        return Resemblance(person(self.person), tuple(map(path, self.past_paths)), habits)


@dataclass(frozen=True)
class Contrast:
    """Lines are counted outside starter code, and those of marked passages apart from the rest."""

    paths: tuple[str, ...]
    past_paths: tuple[str, ...]
    in_passages: tuple[HabitExample, ...]  # the unusual and the changed habits of those lines
    unusual: tuple[HabitExample, ...]  # in none of the past files
    changed: tuple[HabitExample, ...]  # the usual way here, and seldom there
    missing: tuple[HabitExample, ...]  # usual there, and on no line here, whoever wrote it
    usual: tuple[HabitExample, ...]  # both there and here
    resemblance: Resemblance | None = None

    @property
    def examples(self) -> tuple[HabitExample, ...]:
        """All that quote the claimed author's past work."""
        return (*self.in_passages, *self.unusual, *self.changed, *self.missing, *self.usual)

    def masked(self, text: Mask, path: Mask, person: Mask) -> "Contrast":
        """With each text, path and name that came from a user passed through its mask."""

        def examples(group: Iterable[HabitExample]) -> tuple[HabitExample, ...]:
            return tuple(example.masked(text, path) for example in group)

        return Contrast(
            tuple(map(path, self.paths)),
            tuple(map(path, self.past_paths)),
            examples(self.in_passages),
            examples(self.unusual),
            examples(self.changed),
            examples(self.missing),
            examples(self.usual),
            self.resemblance and self.resemblance.masked(text, path, person),
        )


class QuestionedText(NamedTuple):
    path: str
    text: str
    starter_lines: Collection[int]
    passage_lines: Collection[int]


class _Part:
    """Some of a program's lines: how many of them show each habit, and one that does."""

    def __init__(self) -> None:
        self.counts: Counter[Key] = Counter()
        self.quotes: dict[Key, Line] = {}

    def add(self, path: str, text: CountedText, lines: Collection[int]) -> None:
        for key, shown in text.on_lines(lines).items():
            self.counts[key] += len(shown)
            if key not in self.quotes and (quote := text.quote(shown)):
                self.quotes[key] = Line(path, *quote)


class _Past:
    """One person's past work."""

    def __init__(self, work: PastWork, author: int) -> None:
        self.paths = work.names_of(author)
        self._tallies = {tally.key: tally for tally in work.tallies_of(author) or ()}
        self.usual: dict[Key, Line] = {}  # the most telling first
        for tally in sorted(self._tallies.values(), key=self._dullness):
            if tally.usual and (tally.key in TITLES or tally.key.rule in OPEN_TITLES):
                path = work.catalog.names[tally.usual.file]
                self.usual[tally.key] = Line(path, tally.usual.line, tally.usual.text)

    def habit(self, key: Key) -> PastHabit:
        tally = self._tallies.get(key)
        return PastHabit(key, tally.files, tally.lines) if tally else PastHabit(key, 0, 0)

    def is_telling(self, key: Key) -> bool:
        return self._tallies[key].among_others < _COMMON

    def _dullness(self, tally: HabitTally) -> tuple[bool, float]:
        return tally.key.rule in OPEN_TITLES, tally.among_others - tally.files / len(self.paths)


def contrast(
    files: Sequence[QuestionedText],
    work: PastWork,
    authors: Sequence[str],
    claimed: str,
    resembled: str | None,
) -> Contrast | None:
    """None if the model holds no counts of the claimed author's habits."""
    if claimed not in authors or work.tallies_of(authors.index(claimed)) is None:
        return None
    past = _Past(work, authors.index(claimed))
    own = _Part()
    passages = _Part()
    anywhere: set[Key] = set()
    for file in files:
        text = CountedText(file.text)
        lines = set(range(1, len(text.lines) + 1)).difference(file.starter_lines)
        own.add(file.path, text, lines.difference(file.passage_lines))
        passages.add(file.path, text, lines.intersection(file.passage_lines))
        anywhere.update(text.habits)
    departures = list(_departures(own, past))
    unusual = _varied(example for example in departures if not example.habit.files)
    changed = _varied(example for example in departures if example.habit.files)
    told = anywhere | {example.instead.key for example in (*unusual, *changed) if example.instead}
    missing = (HabitExample(past.habit(key), line) for key, line in past.usual.items() if key not in told)
    resemblance = None
    if resembled and resembled != claimed:
        other = _Past(work, authors.index(resembled))
        habits = _varied(_in_common(own, other, past.usual))
        resemblance = Resemblance(resembled, other.paths, habits)
    return Contrast(
        tuple(file.path for file in files),
        past.paths,
        _varied(_departures(passages, past)),
        unusual,
        changed,
        _varied(missing),
        _varied(_in_common(own, past, {})),
        resemblance,
    )


def _departures(part: _Part, past: _Past) -> Iterator[HabitExample]:
    """What these lines do in another way than the past work usually does, the most frequent first."""
    usual_ways = {key.rule: key for key in past.usual if key.rule not in OPEN_TITLES}
    ways_here = prevailing(part.counts)
    for key, count in part.counts.most_common():
        usual = usual_ways.get(key.rule, key)
        if usual == key or key not in part.quotes:
            continue
        habit = past.habit(key)
        instead = past.habit(usual)
        is_changed = key in ways_here and count >= _LEAST_LINES and habit.lines <= _SELDOM * instead.lines
        if is_changed or not habit.files:
            yield HabitExample(habit, past.usual[usual], part.quotes[key], count, instead)


def _in_common(part: _Part, past: _Past, left_out: Mapping[Key, Line]) -> Iterator[HabitExample]:
    ways_here = prevailing(part.counts)
    for key, line in past.usual.items():
        if key in ways_here and key in part.quotes and past.is_telling(key) and key not in left_out:
            yield HabitExample(past.habit(key), line, part.quotes[key], part.counts[key])


def _varied(examples: Iterable[HabitExample]) -> tuple[HabitExample, ...]:
    counts: Counter[str] = Counter()
    kept = []
    for example in examples:
        rule = example.habit.key.rule
        counts[rule] += 1
        if counts[rule] <= _MOST_OF_A_RULE:
            kept.append(example)
    return tuple(kept[:_MOST])
