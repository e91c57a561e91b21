"""Finds the table in a roster, below any title rows, and what each of its columns holds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from np_core.corpus.roster_titles import NAME_COLUMNS, Column, column_of, is_like_an_id, participant_number
from np_core.corpus.tables import cells_of, delimiters_of, read_lines, read_rows, table_error
from np_core.system.errors import NpError
from np_core.system.text import listed

_MOST_LINES_ABOVE = 30
_OF_WHOLE_NAMES = 0.8  # have a space. So do some given names, and some family names.
_CODED = re.compile(r"[\d@]")  # as no name is
_SURELY_AN_ID = re.compile(r"\S+@\S+|\D{0,3}\d{5,}\D?")
_CAPTION = re.compile(r".*:.*|.*\b(?:roster|class list|course|students|(?-i:and|for|in|of|to|und))\b.*", re.I)
_CURE = "Give the column of names the title 'name', or two columns the titles 'first name' and 'last name'."


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class RosterTable:
    columns: list[Column]
    rows: list[list[str]]  # one for each student, with a cell for each column
    may_start_with_title: bool  # nothing shows whether the first row is a student's


def read_roster_table(source: Path) -> RosterTable:
    lines = read_lines(source, guesses_encoding=True)
    delimiters = delimiters_of(lines)
    if len(delimiters) == 1:
        lines[0] = "\n"  # it only declares the delimiter
    header_line, delimiter = _titled_header(lines, delimiters) or (0, _delimiter(lines, delimiters))
    start = max(header_line, 1)
    rows = [Row(*row) for row in read_rows(source, lines[start - 1 :], delimiter, start)]
    rows = [row for row in rows if re.search(r"\w", "".join(row.cells))]
    if not header_line:
        rows = _below_captions(rows)
    titles = rows.pop(0).cells if header_line or _starts_with_header(rows) else []
    # Where tables were joined, each may have a caption above its header.
    captions = [
        row
        for row, below in pairwise(rows)
        if below.cells == titles and _filled(row.cells) == 1 < len(titles)
    ]
    rows = [row for row in rows if row not in captions and not _is_aside(row.cells, titles)]
    for line, cells in rows:
        if any("\n" in cell for cell in cells):
            raise table_error(source, line, "a value runs over several lines. Look for a stray quote.")
        if titles and any(cells[len(titles) :]):
            raise table_error(
                source, line, f"more cells than columns. Quote values that contain {delimiter!r}."
            )
    width = len(titles) or max((len(row.cells) for row in rows), default=0)
    body = [[*row.cells, *[""] * width][:width] for row in rows]
    if not body:
        return RosterTable([], [], may_start_with_title=False)
    is_unsure = not titles and not any(map(_SURELY_AN_ID.fullmatch, body[0]))
    return RosterTable(_columns(source, titles, body), body, is_unsure)


def _titled_header(lines: Sequence[str], delimiters: str) -> tuple[int, str] | None:
    """The number and delimiter of the line with the most titles that are known, if any has one."""
    found = None
    most = 0
    for number, line in enumerate(lines[:_MOST_LINES_ABOVE], 1):
        delimiter = max(delimiters, key=lambda candidate: len(cells_of(line, candidate)))
        cells = cells_of(line, delimiter)
        count = sum(map(_tells_of_people, cells))
        if count <= most or any(map(_SURELY_AN_ID.fullmatch, cells)):
            continue
        if count == 1 and not _may_head_table(lines, number, delimiter, delimiters):
            continue
        found = number, delimiter
        most = count
    return found


def _tells_of_people(title: str) -> bool:
    return column_of(title) not in (Column.OTHER, Column.TEAM, Column.ROLE)


def _may_head_table(lines: Sequence[str], number: int, delimiter: str, delimiters: str) -> bool:
    """One known word may also be a caption such as "Participants", or a student's name or role."""
    cells = cells_of(lines[number - 1], delimiter)
    place, word = next((place, cell) for place, cell in enumerate(cells) if _tells_of_people(cell))
    if column_of(word) in (Column.GIVEN_NAME, Column.FAMILY_NAME):
        return False
    rows = (cells_of(line, delimiter) for line in lines)
    if any(row != cells and row[place : place + 1] == [word] for row in rows):
        return False
    below = next((line for line in lines[number:] if line.strip(f"{delimiters} \n")), "")
    width_below = max(_filled(cells_of(below, candidate)) for candidate in delimiters)
    return _filled(cells) > 1 or width_below < 2 or column_of(cells[0]) is Column.NAME


def _delimiter(lines: Sequence[str], delimiters: str) -> str:
    """The one that most lines have. At a tie a comma loses, since names have them too."""
    return max(reversed(delimiters), key=lambda delimiter: sum(delimiter in line for line in lines))


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _below_captions(rows: list[Row]) -> list[Row]:
    """Where no title is known, a caption shows by its words, by a gap below it, or by a header there."""
    if len(rows) < 2:
        return rows
    usual = Counter(_filled(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    start = 0
    for place, row in enumerate(rows[: min(len(rows) - 1, _MOST_LINES_ABOVE)]):
        below = rows[place + 1 :]
        is_short = _filled(row.cells) < usual
        if _is_caption(row.cells) or _stands_out(row, below, is_short):
            start = place + 1
        elif not is_short:
            break
        elif _filled(below[0].cells) >= usual and _starts_with_header(below):
            return below
    return rows[start:]


def _is_caption(cells: Sequence[str]) -> bool:
    return cells[0].endswith(":") or (_filled(cells) == 1 and bool(_CAPTION.fullmatch(cells[0])))


def _stands_out(row: Row, below: Sequence[Row], is_short: bool) -> bool:
    """Whether a row that fills few cells is set apart, or starts with a number above names or the reverse."""
    if not is_short and _filled(row.cells) > 1:
        return False
    is_apart = below[0].line > row.line + 1 and below[-1].line - below[0].line == len(below) - 1
    is_coded = bool(_CODED.search(row.cells[0]))
    coded_below = sum(bool(_CODED.search(other.cells[0])) for other in below) / len(below)
    if is_coded:
        return is_apart or (coded_below < 0.5 and " " in row.cells[0])
    return is_apart or (is_short and coded_below > 0.5)


def _starts_with_header(rows: Sequence[Row]) -> bool:
    """Whether the first row is unlike all others: a word above numbers, addresses, logins or full names."""
    if len(rows) < 2:
        return False
    first, *others = (row.cells for row in rows)
    if any(map(_SURELY_AN_ID.fullmatch, first)):
        return False
    for place, title in enumerate(first):
        values = [cells[place] for cells in others if place < len(cells) and cells[place]]
        if not title or not values or _CODED.search(title):
            continue
        if all(map(_SURELY_AN_ID.fullmatch, values)) or all(value.isdigit() for value in values):
            return True
        if len(values) > 1 and title[0].isupper() and all(value.islower() for value in values):
            return True
        if len(values) > 1 and len(first) == 1 and " " not in title and all(" " in value for value in values):
            return True
    return False


def _is_aside(cells: Sequence[str], titles: Sequence[str]) -> bool:
    """The header again, where tables were joined, or a line such as "Total: 30"."""
    if cells == titles:
        return True
    is_titled = all(column_of(cell) in NAME_COLUMNS for cell in cells if cell)
    return is_titled or (_filled(cells) == 1 and ":" in "".join(cells))


def _columns(source: Path, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Column]:
    values = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    columns = [_titled(title, own) for title, own in zip(titles, values, strict=False)]
    columns = columns or [Column.OTHER] * len(values)
    _settle_whole_names(source, titles, columns, values)
    if not any(column in (*NAME_COLUMNS, Column.IDENTIFIER) for column in columns):
        for place, column in _untitled_names(source, titles, columns, values).items():
            columns[place] = column
    has_known_title = any(column_of(title) in NAME_COLUMNS for title in titles)
    for place, own in enumerate(values):
        if columns[place] is not Column.OTHER or not own:
            continue
        # Beside known titles, an unknown one is more likely that of a grade or a remark.
        if not has_known_title or all(map(_SURELY_AN_ID.fullmatch, own)) or all(map(participant_number, own)):
            columns[place] = Column.ID
    return columns


def _titled(title: str, values: Sequence[str]) -> Column:
    column = column_of(title)
    if column is Column.OTHER and is_like_an_id(title):
        return Column.ID
    return column if values else Column.OTHER


def _settle_whole_names(
    source: Path, titles: Sequence[str], columns: list[Column], values: Sequence[Sequence[str]]
) -> None:
    """Of several columns for the whole name, one may hold numbers, or be the course's or a tutor's."""
    places = [place for place, column in enumerate(columns) if column in (Column.FULL_NAME, Column.NAME)]
    likely = [place for place in places if _are_words(values[place]) and _are_distinct(values[place])]
    has_part = Column.GIVEN_NAME in columns or Column.FAMILY_NAME in columns
    for place in places:
        if place not in likely and (likely or (has_part and not _are_words(values[place]))):
            columns[place] = Column.ID
    alike = Counter(titles[place].casefold() for place in likely)
    if twice := [title for title, count in alike.items() if count > 1]:
        raise NpError(f"Two columns of the roster {source} are called {twice[0]!r}. Rename the other one.")


def _untitled_names(
    source: Path, titles: Sequence[str], columns: Sequence[Column], values: Sequence[Sequence[str]]
) -> dict[int, Column]:
    """The columns that hold names, going by their values. There are none in a list of logins."""
    places = [
        place
        for place, own in enumerate(values)
        if columns[place] is Column.OTHER and _are_words(own) and _are_distinct(own)
    ]
    capitalized = [place for place in places if not all(value.islower() for value in values[place])]
    places = capitalized or places
    spaced = {place: sum(" " in value for value in values[place]) / len(values[place]) for place in places}
    whole = [place for place in places if spaced[place] >= _OF_WHOLE_NAMES]
    if len(places) <= 1 or len(whole) == 1:
        return dict.fromkeys(whole or places, Column.FULL_NAME)
    if len(places) == 2 and capitalized and max(spaced.values()) <= 0.5:
        return {places[0]: Column.GIVEN_NAME, places[1]: Column.FAMILY_NAME}
    if not capitalized and not whole:
        return {}
    shown = [repr(titles[place]) if titles else f"column {place + 1}" for place in places]
    raise NpError(
        f"The names in the roster {source} could be in any of these: {listed(shown, len(shown))}. {_CURE}"
    )


def _are_words(values: Sequence[str]) -> bool:
    return 2 * sum(not _CODED.search(value) and len(value.encode()) > 1 for value in values) > len(values)


def _are_distinct(values: Sequence[str]) -> bool:
    """Unlike a course's name or a section's. Given names and family names repeat a good deal."""
    return len(values) < 3 or len(set(values)) > max(1, len(values) ** 0.5)
