"""What each person's commits added to a repository, by the file in which that code now lies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from np_core.corpus.added_code import Addition, line_mark

_MOST_LINES = 400  # of one person in one file, the latest. The background's figures are for usual files.


class DatedAddition(NamedTuple):
    person: str
    time: int
    addition: Addition


@dataclass(frozen=True)
class Contribution:
    """All that one person added to one file, whether or not it is still there."""

    path: str
    person: str
    stretches: tuple[str, ...]  # the latest, up to the length of a usual file
    lines: int  # of all of it
    time: int  # the median


def contributions(additions: Iterable[DatedAddition], files: Mapping[str, str]) -> list[Contribution]:
    """Groups additions, oldest first, by person and by which of these texts has most of their lines.

    So code follows a renamed or a split file, and a model can set aside all that a file is made of.
    """
    homes = _homes(files)
    grouped = defaultdict(list)
    for dated in additions:
        grouped[_home_of(dated.addition, homes), dated.person].append(dated)
    return [_joined(path, person, own) for (path, person), own in sorted(grouped.items())]


def main_writers(found: Iterable[Contribution], share: float = 0.5) -> dict[str, str]:
    """Gives, for each file, the person who added more than that share of all that was added to it."""
    lines: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for contribution in found:
        lines[contribution.path][contribution.person] = contribution.lines
    writers = {}
    for path, by_person in lines.items():
        person, most = by_person.most_common(1)[0]
        if most > share * by_person.total():
            writers[path] = person
    return writers


def _homes(files: Mapping[str, str]) -> dict[int, str | None]:
    """Gives the file of each line, and None for a line that several have."""
    homes: dict[int, str | None] = {}
    for path, text in files.items():
        for mark in set(map(line_mark, text.split("\n"))):
            homes[mark] = None if mark in homes else path
    return homes


def _home_of(addition: Addition, homes: Mapping[int, str | None]) -> str:
    lines = (line for stretch in addition.stretches for line in stretch.split("\n"))
    votes = Counter(filter(None, (homes.get(line_mark(line)) for line in lines)))
    return votes.most_common(1)[0][0] if votes else addition.path


def _joined(path: str, person: str, own: Sequence[DatedAddition]) -> Contribution:
    stretches = []
    room = _MOST_LINES
    for dated in reversed(own):
        for stretch in dated.addition.stretches:
            if lines := stretch.split("\n")[:room]:
                stretches.append("\n".join(lines))
                room -= len(lines)
    total = sum(dated.addition.lines for dated in own)
    return Contribution(path, person, tuple(stretches), total, median_low(dated.time for dated in own))
