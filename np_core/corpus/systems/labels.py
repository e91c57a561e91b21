"""What a course system says of a file that it exports."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from np_core.corpus.authors import folder_author
from np_core.corpus.listing import Entry


@dataclass(frozen=True)
class Submitter:
    """A student or a team, as the export has them."""

    name: str
    number: str  # or whatever else tells them from a namesake
    is_number_lasting: bool = True  # from one assignment to the next
    ids: tuple[str, ...] = ()  # logins, addresses and numbers that a roster may have
    other_name: str = ""
    is_anonymous: bool = False


@dataclass(frozen=True)
class Label:
    system: str
    submitters: tuple[Submitter, ...]
    depth: int  # of the part of the entry's path that the system named
    assignment: tuple[str, ...]
    file_name: str | None = None  # the student's own, if the system put its label in front
    time: tuple[int, ...] = ()  # where the export holds every attempt; from the year down
    team_mark: str = ""  # common to teammates, where the system repeats their files for each


def matches_in(
    entries: Iterable[Entry], shape: re.Pattern[str]
) -> Iterator[tuple[Entry, int, re.Match[str]]]:
    """Each entry with the outermost part of its path that has the shape, and the depth of that."""
    for entry in entries:
        for depth, part in enumerate(entry.parts):
            if match := shape.fullmatch(folder_author(part)):
                yield entry, depth, match
                break
