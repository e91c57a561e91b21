"""A class list: each student's name, and the numbers, logins and addresses that stand for them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from np_core.corpus.authors import author_name
from np_core.corpus.roster_table import read_roster_table
from np_core.corpus.roster_titles import Column, participant_number
from np_core.corpus.spellings import numbered, words_of
from np_core.system.errors import NpError

# Canvas's row of points and its test student, whose login is a digest; and Blackboard's preview of a student.
_NO_STUDENT = re.compile(r"points possible|student, test|[0-9a-f]{40}|.+_previewuser", re.IGNORECASE)
_STAFF = re.compile(
    r"ta|instructor|teacher|teaching assistant|non-editing teacher|reader|grader", re.IGNORECASE
)
# Brightspace puts # before an id, and spreadsheets turn a number into 123.0 unless it is written ="123".
_WRAPPED = re.compile(r'#(\S+)|="(.*)"|(\d+)\.0')


@dataclass(frozen=True)
class Student:
    name: str
    aliases: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    may_be_title: bool = False  # of the first row of a list without a header


def participant_id(number: str) -> str:
    """The alias for a number that Moodle gave a student in one assignment. It must not pass for their own."""
    return f"Participant {number}"


def load_roster(source: Path) -> tuple[Student, ...]:
    table = read_roster_table(source)
    students = [student for cells in table.rows if (student := _student(table.columns, cells))]
    if not students:
        raise NpError(
            f"The roster {source} lists no one. Give it a column 'name', and a row for each student."
        )
    first, *others = _told_apart(_joined(students))
    return replace(first, may_be_title=table.may_start_with_title), *others


def _student(columns: Sequence[Column], row: Sequence[str]) -> Student | None:
    cells: dict[Column, list[str]] = {column: [] for column in Column}
    for column, cell in zip(columns, row, strict=True):
        if re.search(r"\w", cell):
            cells[column].append(_unwrapped(cell))
    # In GitHub Classroom the teacher chooses the identifier, and the student the "name".
    identifiers = cells[Column.IDENTIFIER]
    chosen = [identifier for identifier in identifiers if not re.search(r"[\d@]", identifier)]
    spellings = _each_once([*chosen, *_names(cells), *identifiers, *cells[Column.ID]])
    if (
        not spellings
        or any(map(_NO_STUDENT.fullmatch, spellings))
        or any(map(_STAFF.fullmatch, cells[Column.ROLE]))
    ):
        return None
    logins = (spelling.partition("@")[0] for spelling in spellings)
    name, *aliases = _each_once([*spellings, *logins])
    teams = _each_once(team for cell in cells[Column.TEAM] for team in cell.split(","))
    return Student(name, tuple(aliases), teams)


def _unwrapped(cell: str) -> str:
    if number := participant_number(cell):
        return participant_id(number)
    match = _WRAPPED.fullmatch(cell)
    return "".join(match.groups("")) if match else cell


def _names(cells: dict[Column, list[str]]) -> list[str]:
    """Each way in which a row gives the whole name."""
    whole = cells[Column.FULL_NAME]
    names = cells[Column.NAME]
    given = " ".join(cells[Column.GIVEN_NAME][:1])
    family = " ".join(cells[Column.FAMILY_NAME])
    part = given or family
    is_other_part = (
        names and part and not (given and family) and not set(words_of(part)) < set(words_of(names[0]))
    )
    if is_other_part:
        return [*whole, f"{given or names[0]} {family or names[0]}"]
    if given and family:
        return [*whole, *names, f"{given} {family}"]
    return [*whole, *names] or [part]


def _each_once(spellings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(author_name, spellings))))


def _joined(students: Sequence[Student]) -> list[Student]:
    """One for all rows with the same name and address, as in the lists of several assignments or teams."""
    joined: dict[tuple[str, ...], Student] = {}
    for student in students:
        addresses = [alias for alias in student.aliases if "@" in alias]
        key = (student.name, *(addresses or student.aliases))
        first = joined.get(key, student)
        aliases = _each_once([*first.aliases, *student.aliases])
        joined[key] = Student(student.name, aliases, _each_once([*first.teams, *student.teams]))
    return list(joined.values())


def _told_apart(students: Sequence[Student]) -> tuple[Student, ...]:
    """Namesakes are known by their numbers, and what several students share stands for none."""
    counts = Counter(spelling for student in students for spelling in (student.name, *student.aliases))
    names = Counter(student.name for student in students)
    found = []
    for student in students:
        own = tuple(alias for alias in student.aliases if counts[alias] == 1)
        lasting = [alias for alias in own if not participant_number(alias)] or own
        name = numbered(student.name, lasting[0]) if names[student.name] > 1 and own else student.name
        found.append(replace(student, name=name, aliases=own))
    return tuple(dict.fromkeys(found))
