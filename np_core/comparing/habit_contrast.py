"""The habits that a questioned file shares with a person's known files, and those of theirs that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from np_core.comparing.file_ratio import FileRatio, Work
from np_core.exposure.commonness import Commonness
from np_core.exposure.findings import habit_title
from np_core.habits.catalog import HABITS, are_alternatives
from np_core.habits.comments import IDENTITY
from np_core.habits.habit import Key, Line
from np_core.system.arrays import Hashes, union
from np_core.system.text import position

_MOST = 6
_MOST_OF_A_RULE = 2
_USUAL = 2 / 3  # of the known files
_LONGEST_LINE = 200


@dataclass(frozen=True)
class ComparedHabit:
    rule: str
    habit: str
    known_files: int  # that show it
    crowd_share: float  # of the background's files of this kind
    known: Line
    questioned: Line  # for a missing habit, where the file does otherwise
    instead: str | None = None  # what it does there


def contrast(
    questioned: Work, weighing: FileRatio
) -> tuple[tuple[ComparedHabit, ...], tuple[ComparedHabit, ...]]:
    """The shared rare habits, outside shared passages, and the usual ones that are missing."""
    commonness = Commonness.for_file(questioned.analysis)
    passages = np.intersect1d(questioned.text.run_set, weighing.shared_runs)
    here = _lines(questioned, weighing.shared_runs)
    everywhere = _lines(questioned, union([]))
    theirs: defaultdict[Key, list[Line]] = defaultdict(list)
    for file in weighing.against:
        for key, line in _lines(file, passages).items():
            theirs[key].append(line)

    def compared(key: Key, shown: Key) -> ComparedHabit:
        share = round(commonness.in_crowd(key).crowd, 4)
        instead = None if shown == key else habit_title(shown)
        return ComparedHabit(
            key.rule, habit_title(key), len(theirs[key]), share, theirs[key][0], here[shown], instead
        )

    def is_telling(key: Key) -> bool:
        """A word that two files share may well be their task's."""
        usage = commonness.in_crowd(key)
        return usage.is_rare and (usage.is_steady or len(theirs[key]) > 1)

    def rarest_first(key: Key) -> tuple[object, ...]:
        return HABITS[key.rule].is_open, -len(theirs[key]), commonness.in_crowd(key).crowd, key

    keys = sorted(theirs, key=rarest_first)
    usual = (
        key for key in keys if len(theirs[key]) >= _USUAL * len(weighing.against) and key not in everywhere
    )
    missing = (
        compared(key, other)
        for key in usual
        for other in [
            alternative
            for alternative in here
            if are_alternatives(key, alternative) and alternative not in theirs
        ][:1]
    )
    return _best(compared(key, key) for key in keys if key in here and is_telling(key)), _best(missing)


def _lines(file: Work, passages: Hashes) -> dict[Key, Line]:
    """The first that shows each habit outside those passages."""
    assert file.analysis.survey
    text = file.text.text
    found = {}
    lines = text.split("\n")
    shared = {
        token.start
        for token, is_in in zip(file.text.code, file.text.shared_with(passages), strict=True)
        if is_in
    }
    shared |= {token.start - len(token.gap) for token in file.text.code if token.start in shared}
    for sighting in file.analysis.survey.sightings:
        start = next((start for start, _ in sighting.spans if start not in shared), None)
        if start is not None and sighting.key.rule != IDENTITY.id:
            number = position(text, start)[0]
            found[sighting.key] = Line(file.path, number, lines[number - 1][:_LONGEST_LINE])
    return found


def _best(habits: Iterable[ComparedHabit]) -> tuple[ComparedHabit, ...]:
    counts: Counter[str] = Counter()

    def varied() -> Iterator[ComparedHabit]:
        for habit in habits:
            counts[habit.rule] += 1
            if counts[habit.rule] <= _MOST_OF_A_RULE:
                yield habit

    return tuple(varied())[:_MOST]
