"""A class list: each student's name, and the numbers, logins and addresses that stand for them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from np_core.corpus.authors import author_name
from np_core.corpus.tables import cells_of, delimiters_of, read_lines, read_rows, table_error
from np_core.system.errors import NpError

_NAME = re.compile(r"author|(?:student|full|display)? ?name|student")
_GIVEN, _FAMILY = (
    re.compile(r"(?:first|given|fore) ?name|first"),
    re.compile(r"(?:last|family|sur) ?name|last"),
)
_ALIAS = re.compile(
    r".*(?:\bid\b|identifier|number|mail|login|user|alias|folder|account|handle|github|matri).*|\w+id"
)
_NOT_STUDENTS = ("points possible", "student, test")  # rows of Canvas's gradebook


@dataclass(frozen=True)
class Student:
    name: str
    aliases: tuple[str, ...] = ()


def load_roster(source: Path) -> tuple[Student, ...]:
    lines = read_lines(source)
    start, delimiter, has_header = _layout(lines)
    rows = [
        (line, cells) for line, cells in read_rows(source, lines[start:], delimiter, start + 1) if any(cells)
    ]
    header = [_title(cell) for cell in rows[0][1]] if has_header else []
    students = []
    for line, cells in rows[has_header:]:
        if any("\n" in cell for cell in cells):
            raise table_error(source, line, "a value runs over several lines. Look for a stray quote.")
        if has_header and any(cells[len(header) :]):
            raise table_error(
                source, line, f"more cells than columns. Quote values that contain {delimiter!r}."
            )
        student = _of_columns(header, cells) if has_header else _of_cells(cells)
        if student.name and student.name.casefold() not in _NOT_STUDENTS and cells != rows[0][1] * has_header:
            students.append(student)
    if not students:
        raise NpError(
            f"The roster {source} lists no one. Give it a column 'name', and a row for each student."
        )
    return _told_apart([*dict.fromkeys(students)])


def _title(cell: str) -> str:
    return re.sub(r"[\s_-]+", " ", cell.casefold())


def _layout(lines: Sequence[str]) -> tuple[int, str, bool]:
    """The first line of the table, its delimiter, and whether that line is a header."""
    delimiters = delimiters_of([*lines])
    for number, line in enumerate(lines):
        delimiter = max(delimiters, key=line.count)
        titles = [*map(_title, cells_of(line, delimiter))]
        is_named = any(it.fullmatch(title) for title in titles for it in (_NAME, _GIVEN, _FAMILY))
        if is_named or (not number and any(map(_ALIAS.fullmatch, titles)) and not re.search(r"[\d@]", line)):
            return number, delimiter, True
    return len(delimiters) == 1, max(delimiters, key="".join(lines).count), False


def _of_columns(header: Sequence[str], cells: Sequence[str]) -> Student:
    def under(pattern: re.Pattern[str]) -> list[str]:
        return [cell for title, cell in zip(header, cells, strict=False) if cell and pattern.fullmatch(title)]

    has_whole_name = not under(_GIVEN)  # beside a first name, "Name" is the last
    joined = " ".join([*under(_GIVEN)[:1], *(under(_FAMILY) or under(_NAME) * (not has_whole_name))[:1]])
    names = [*under(_NAME) * (has_whole_name or bool(under(_FAMILY))), joined, *under(_ALIAS)]
    return _student(names)


def _of_cells(cells: Sequence[str]) -> Student:
    return _student(sorted(cells, key=lambda cell: (bool(re.search(r"[\d@]", cell)), " " not in cell)))


def _student(spellings: Sequence[str]) -> Student:
    spellings = [re.sub(r"^(\d+)\.0$", r"\1", it) for it in spellings if re.search(r"\w", it)]
    logins = (spelling.partition("@")[0] for spelling in spellings)
    name, *aliases = [*dict.fromkeys(filter(None, map(author_name, [*spellings, *logins])))] or [""]
    return Student(name, tuple(aliases))


def _told_apart(students: Sequence[Student]) -> tuple[Student, ...]:
    """Namesakes are known by their numbers, and what several students share stands for none."""
    counts = Counter(spelling for it in students for spelling in (it.name, *it.aliases))
    found = []
    for student in students:
        own = tuple(alias for alias in student.aliases if counts[alias] == 1)
        found.append(
            Student(f"{student.name} ({own[0]})" if counts[student.name] > 1 and own else student.name, own)
        )
    return tuple(dict.fromkeys(found))
