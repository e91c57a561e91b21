"""A submission's habits beside those of the claimed author's past work, each with a line from both."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from np_core.exposure.findings import habit_title
from np_core.habits.catalog import HABITS, are_alternatives
from np_core.habits.habit import Key, Line
from np_core.model.model import Model
from np_core.model.past_work import Quote

_MOST, _MOST_OF_A_RULE = 8, 2
_COMMON = 0.7  # of the other authors' files; a habit that so many show says nothing for a person


@dataclass(frozen=True)
class HabitExample:
    habit: str
    past_files: int  # that show it
    past: Line
    here: Line | None = None  # None for a missing habit
    instead: str | None = None  # for an unusual one, what the past line shows


@dataclass(frozen=True)
class Contrast:
    past_files: int
    unusual: tuple[HabitExample, ...]  # in none of the past files
    missing: tuple[HabitExample, ...]  # in most of them, and not here
    usual: tuple[HabitExample, ...]  # in most of them, and here too


def contrast(here: Mapping[Key, Line], model: Model, claimed: str) -> Contrast | None:
    if model.past_work is None or claimed not in model.card.authors:
        return None
    author, catalog = model.card.authors.index(claimed), model.past_work.catalog
    files = model.prevalence.files

    def own(key: Key) -> int:
        return int(model.prevalence.by_author(key)[author])

    def among_others(key: Key) -> float:
        return (int(model.prevalence.by_author(key).sum()) - own(key)) / max(
            int(files.sum() - files[author]), 1
        )

    def example(key: Key, quote: Quote, instead: str | None = None) -> tuple[Key, HabitExample]:
        past = Line(catalog.names[quote.file], quote.line, quote.text)
        return key, HabitExample(habit_title(key), own(key), past, here.get(key), instead)

    quotes = sorted(
        (quote for quote in catalog.quotes[author] if _is_known(quote.key)),
        key=lambda it: (HABITS[it.key.rule].is_open, among_others(it.key) - own(it.key) / int(files[author])),
    )
    absent = [quote for quote in quotes if quote.key not in here]
    unusual = (
        example(key, quote, habit_title(quote.key))
        for key in sorted(here, key=lambda it: HABITS[it.rule].is_open)
        if not own(key) and key.rule in model.card.habits
        for quote in [it for it in (*absent, *quotes) if are_alternatives(it.key, key)][:1]
    )
    return Contrast(
        int(files[author]),
        _varied(unusual),
        _varied(example(it.key, it) for it in absent),
        _varied(example(it.key, it) for it in quotes if it.key in here and among_others(it.key) < _COMMON),
    )


def _is_known(key: Key) -> bool:
    """A model may be from a release with other habits."""
    habit = HABITS.get(key.rule)
    return habit is not None and (isinstance(habit.titles, str) or key.variant in habit.titles)


def _varied(examples: Iterable[tuple[Key, HabitExample]]) -> tuple[HabitExample, ...]:
    counts: Counter[str] = Counter()
    kept = []
    for key, example in examples:
        counts[key.rule] += 1
        kept += [example] * (counts[key.rule] <= _MOST_OF_A_RULE)
    return tuple(kept[:_MOST])
