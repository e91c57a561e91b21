"""How often each author's past files show each written habit, with a line for those that are usual."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct, structs

from np_core.habits.counted_text import CountedText, prevailing
from np_core.habits.habit import Key
from np_core.habits.written import OPEN_TITLES

_USUAL = 2 / 3  # of an author's files
_MOST_OPEN = 12  # habits that are words from the files, for an author
# A few lines in a row were given out if half the authors have them.
_GIVEN_LINES = 3
_GIVEN_LENGTH = 40  # characters; shorter ones are everyone's
_GIVEN_AUTHORS = 3  # at least


class PastLine(Struct, array_like=True, frozen=True):
    file: Annotated[int, Meta(ge=0)]
    line: int
    text: str


class HabitTally(Struct, array_like=True, frozen=True):
    """Of one author's files, whole, so that a reader who counts in them gets the same."""

    key: Key
    files: int
    lines: int
    usual: PastLine | None  # if it is the usual way in most of their files, starter code aside
    among_others: float = 0  # the share of the other authors' files that show it


def habit_tallies(
    texts: Sequence[str], rows: Sequence[Sequence[int]], base_lines: Sequence[Collection[int]]
) -> tuple[tuple[HabitTally, ...], ...]:
    """For each author, whose files are at those `rows` of the texts."""
    given = _given_windows(texts, rows)
    by_author = []
    everyone: Counter[Key] = Counter()
    for own_rows in rows:
        files = {row: CountedText(texts[row]) for row in own_rows}
        own_lines = {row: _own_lines(texts[row], given).difference(base_lines[row]) for row in own_rows}
        by_author.append(list(_tallies(files, own_lines)))
        for file in files.values():
            everyone.update(file.habits.keys())
    return tuple(
        _kept(tallies, everyone, len(texts) - len(own_rows))
        for tallies, own_rows in zip(by_author, rows, strict=True)
    )


def _tallies(files: dict[int, CountedText], own_lines: dict[int, set[int]]) -> Iterator[HabitTally]:
    file_counts: Counter[Key] = Counter()
    line_counts: Counter[Key] = Counter()
    own: defaultdict[Key, dict[int, list[int]]] = defaultdict(dict)
    for row, file in files.items():
        for key, lines in file.habits.items():
            file_counts[key] += 1
            line_counts[key] += len(lines)
        for key, lines in file.on_lines(own_lines[row]).items():
            own[key][row] = lines
    usual_ways = prevailing({key: sum(map(len, by_row.values())) for key, by_row in own.items()})
    for key, count in file_counts.items():
        usual = None
        if key in usual_ways and len(own[key]) >= _USUAL * len(files):
            usual = _quoted(files, own[key])
        if usual or key.rule not in OPEN_TITLES:
            yield HabitTally(key, count, line_counts[key], usual)


def _quoted(files: dict[int, CountedText], lines: dict[int, list[int]]) -> PastLine | None:
    """From the last file that has a line to quote, which is often the latest."""
    for row in reversed(lines):
        if quote := files[row].quote(lines[row]):
            return PastLine(row, *quote)
    return None


def _kept(tallies: Sequence[HabitTally], everyone: Counter[Key], other_files: int) -> tuple[HabitTally, ...]:
    """With the share among others. Of the words from the files, only the rarest are kept."""
    closed = []
    words = []
    for tally in tallies:
        share = (everyone[tally.key] - tally.files) / max(other_files, 1)
        compared = structs.replace(tally, among_others=round(share, 3))
        if tally.key.rule in OPEN_TITLES:
            words.append(compared)
        else:
            closed.append(compared)
    words.sort(key=lambda tally: tally.among_others)
    return (*closed, *words[:_MOST_OPEN])


def _windows(text: str) -> Iterator[tuple[int, list[int]]]:
    """Each few lines in a row, as a hash and their numbers. White space and blank lines do not count."""
    squeezed = {number: "".join(line.split()) for number, line in enumerate(text.split("\n"), 1)}
    numbers = [number for number, line in squeezed.items() if line]
    for start in range(len(numbers) - _GIVEN_LINES + 1):
        window = numbers[start : start + _GIVEN_LINES]
        joined = "".join(squeezed[number] for number in window)
        if len(joined) >= _GIVEN_LENGTH:
            yield hash(joined), window


def _given_windows(texts: Sequence[str], rows: Sequence[Sequence[int]]) -> set[int]:
    holders: Counter[int] = Counter()
    for own_rows in rows:
        holders.update({window for row in own_rows for window, _ in _windows(texts[row])})
    least = max(_GIVEN_AUTHORS, len(rows) / 2)
    return {window for window, count in holders.items() if count >= least}


def _own_lines(text: str, given: set[int]) -> set[int]:
    lines = set(range(1, text.count("\n") + 2))
    for window, numbers in _windows(text):
        if window in given:
            lines.difference_update(numbers)
    return lines
